version: 1
keyframes:
- xyz: [0.4294, -0.3404, 0.2704]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.2567, -0.1463, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0631
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1261, width: 0.1261, height: 0.02, radius: 0.0631}
  - xyz: [0.1873, 0.1512, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.062
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.1239, width: 0.1239, height: 0.0199, radius: 0.0619}
  - xyz: [0.4299, -0.3394, 0.0316]
    id: object_36
    shape: cylinder
    radius: 0.0299
    height: 0.0633
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0597, width: 0.0597, height: 0.0633, radius: 0.0299}
  - xyz: [0.1648, -0.2056, 0.0655]
    id: object_20
    shape: cylinder
    radius: 0.0221
    height: 0.1311
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0442, width: 0.0442, height: 0.1311, radius: 0.0221}
  - xyz: [0.2412, 0.3636, 0.0346]
    id: object_11
    shape: cylinder
    radius: 0.0295
    height: 0.0694
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0589, width: 0.0589, height: 0.0694, radius: 0.0295}
  - xyz: [0.2008, -0.0014, -0.0201]
    id: table
    shape: box
    size: [1.3204, 1.8171, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7008, -0.0014, -0.0241]
    id: table_unseen
    shape: box
    size: [2.3204, 3.8171, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.43, -0.3394, 0.0434]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.2567, -0.1463, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0631
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1261, width: 0.1261, height: 0.02, radius: 0.0631}
  - xyz: [0.1873, 0.1512, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.062
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.1239, width: 0.1239, height: 0.0199, radius: 0.0619}
  - xyz: [0.4299, -0.3394, 0.0316]
    id: object_36
    shape: cylinder
    radius: 0.0299
    height: 0.0633
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0597, width: 0.0597, height: 0.0633, radius: 0.0299}
  - xyz: [0.1648, -0.2056, 0.0655]
    id: object_20
    shape: cylinder
    radius: 0.0221
    height: 0.1311
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0442, width: 0.0442, height: 0.1311, radius: 0.0221}
  - xyz: [0.2412, 0.3636, 0.0346]
    id: object_11
    shape: cylinder
    radius: 0.0295
    height: 0.0694
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0589, width: 0.0589, height: 0.0694, radius: 0.0295}
  - xyz: [0.2008, -0.0014, -0.0201]
    id: table
    shape: box
    size: [1.3204, 1.8171, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7008, -0.0014, -0.0241]
    id: table_unseen
    shape: box
    size: [2.3204, 3.8171, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.2546, -0.1434, 0.2498]
  rpy: [3.1416, 0.0002, 1.0472]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.2567, -0.1463, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0631
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1261, width: 0.1261, height: 0.02, radius: 0.0631}
  - xyz: [0.1873, 0.1512, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.062
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.1239, width: 0.1239, height: 0.0199, radius: 0.0619}
  - xyz: [0.2545, -0.1433, 0.238]
    rpy: [-0.0002, 0.0, -0.2618]
    id: object_36
    shape: cylinder
    radius: 0.0299
    height: 0.0633
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0597, width: 0.0597, height: 0.0633, radius: 0.0299}
  - xyz: [0.1648, -0.2056, 0.0655]
    id: object_20
    shape: cylinder
    radius: 0.0221
    height: 0.1311
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0442, width: 0.0442, height: 0.1311, radius: 0.0221}
  - xyz: [0.2412, 0.3636, 0.0346]
    id: object_11
    shape: cylinder
    radius: 0.0295
    height: 0.0694
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0589, width: 0.0589, height: 0.0694, radius: 0.0295}
  - xyz: [0.2008, -0.0014, -0.0201]
    id: table
    shape: box
    size: [1.3204, 1.8171, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7008, -0.0014, -0.0241]
    id: table_unseen
    shape: box
    size: [2.3204, 3.8171, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.2564, -0.1464, 0.0654]
  rpy: [3.1416, 0.0, 1.0472]
  arm: right
  gripper: open
  objects:
  - xyz: [0.2567, -0.1463, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0631
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1261, width: 0.1261, height: 0.02, radius: 0.0631}
  - xyz: [0.1873, 0.1512, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.062
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.1239, width: 0.1239, height: 0.0199, radius: 0.0619}
  - xyz: [0.2563, -0.1464, 0.0536]
    rpy: [0.0, 0.0, -0.2618]
    id: object_36
    shape: cylinder
    radius: 0.0299
    height: 0.0633
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0597, width: 0.0597, height: 0.0633, radius: 0.0299}
  - xyz: [0.1648, -0.2056, 0.0655]
    id: object_20
    shape: cylinder
    radius: 0.0221
    height: 0.1311
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0442, width: 0.0442, height: 0.1311, radius: 0.0221}
  - xyz: [0.2412, 0.3636, 0.0346]
    id: object_11
    shape: cylinder
    radius: 0.0295
    height: 0.0694
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0589, width: 0.0589, height: 0.0694, radius: 0.0295}
  - xyz: [0.2008, -0.0014, -0.0201]
    id: table
    shape: box
    size: [1.3204, 1.8171, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7008, -0.0014, -0.0241]
    id: table_unseen
    shape: box
    size: [2.3204, 3.8171, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.2582, -0.1493, 0.207]
  rpy: [3.1416, 0.0, 1.0472]
  arm: right
  gripper: open
  objects:
  - xyz: [0.2567, -0.1463, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0631
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1261, width: 0.1261, height: 0.02, radius: 0.0631}
  - xyz: [0.1873, 0.1512, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.062
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.1239, width: 0.1239, height: 0.0199, radius: 0.0619}
  - xyz: [0.2563, -0.1463, 0.0514]
    id: object_36
    shape: cylinder
    radius: 0.0299
    height: 0.0632
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0597, width: 0.0597, height: 0.0633, radius: 0.0299}
  - xyz: [0.1648, -0.2056, 0.0655]
    id: object_20
    shape: cylinder
    radius: 0.0221
    height: 0.1311
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0442, width: 0.0442, height: 0.1311, radius: 0.0221}
  - xyz: [0.2412, 0.3636, 0.0346]
    id: object_11
    shape: cylinder
    radius: 0.0295
    height: 0.0694
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0589, width: 0.0589, height: 0.0694, radius: 0.0295}
  - xyz: [0.2008, -0.0014, -0.0201]
    id: table
    shape: box
    size: [1.3204, 1.8171, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7008, -0.0014, -0.0241]
    id: table_unseen
    shape: box
    size: [2.3204, 3.8171, 0.04]
    fixed: true
    support: false
    clearable: false
