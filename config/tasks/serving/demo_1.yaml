version: 1
keyframes:
- xyz: [0.2084, -0.1927, 0.0366]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.3764, -0.1098, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.059
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.1179, width: 0.1179, height: 0.02, radius: 0.059}
  - xyz: [0.3402, 0.3734, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0559
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1118, width: 0.1118, height: 0.0199, radius: 0.0559}
  - xyz: [0.2917, -0.033, 0.0625]
    id: object_20
    shape: cylinder
    radius: 0.0219
    height: 0.1252
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.1252, radius: 0.0219}
  - xyz: [0.3309, 0.2023, 0.0287]
    id: object_16
    shape: cylinder
    radius: 0.0298
    height: 0.0577
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0595, width: 0.0595, height: 0.0576, radius: 0.0298}
  - xyz: [0.2082, -0.1929, 0.0281]
    id: object_25
    shape: cylinder
    radius: 0.0257
    height: 0.0564
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0564, radius: 0.0257}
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
- xyz: [0.2054, -0.1934, 0.2226]
  rpy: [-3.1416, 0.0002, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.3764, -0.1098, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.059
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.1179, width: 0.1179, height: 0.02, radius: 0.059}
  - xyz: [0.3402, 0.3734, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0559
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1118, width: 0.1118, height: 0.0199, radius: 0.0559}
  - xyz: [0.2917, -0.033, 0.0625]
    id: object_20
    shape: cylinder
    radius: 0.0219
    height: 0.1252
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.1252, radius: 0.0219}
  - xyz: [0.3309, 0.2023, 0.0287]
    id: object_16
    shape: cylinder
    radius: 0.0298
    height: 0.0577
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0595, width: 0.0595, height: 0.0576, radius: 0.0298}
  - xyz: [0.2052, -0.1936, 0.2141]
    rpy: [-0.0001, 0.0001, 0.0]
    id: object_25
    shape: cylinder
    radius: 0.0257
    height: 0.0564
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0564, radius: 0.0257}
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
- xyz: [0.3762, -0.1098, 0.0586]
  rpy: [-3.1416, 0.0, 1.8326]
  arm: right
  gripper: open
  objects:
  - xyz: [0.3764, -0.1098, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.059
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.1179, width: 0.1179, height: 0.02, radius: 0.059}
  - xyz: [0.3402, 0.3734, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0559
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1118, width: 0.1118, height: 0.0199, radius: 0.0559}
  - xyz: [0.2917, -0.033, 0.0625]
    id: object_20
    shape: cylinder
    radius: 0.0219
    height: 0.1252
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.1252, radius: 0.0219}
  - xyz: [0.3309, 0.2023, 0.0287]
    id: object_16
    shape: cylinder
    radius: 0.0298
    height: 0.0577
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0595, width: 0.0595, height: 0.0576, radius: 0.0298}
  - xyz: [0.3762, -0.1101, 0.0501]
    rpy: [0.0, 0.0, 0.5236]
    id: object_25
    shape: cylinder
    radius: 0.0257
    height: 0.0564
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0564, radius: 0.0257}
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
- xyz: [0.3759, -0.1099, 0.2553]
  rpy: [3.1416, 0.0, 1.8326]
  arm: right
  gripper: open
  objects:
  - xyz: [0.3764, -0.1098, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.059
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.1179, width: 0.1179, height: 0.02, radius: 0.059}
  - xyz: [0.3402, 0.3734, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0559
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1118, width: 0.1118, height: 0.0199, radius: 0.0559}
  - xyz: [0.2917, -0.033, 0.0625]
    id: object_20
    shape: cylinder
    radius: 0.0219
    height: 0.1252
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.1252, radius: 0.0219}
  - xyz: [0.3309, 0.2023, 0.0287]
    id: object_16
    shape: cylinder
    radius: 0.0298
    height: 0.0577
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0595, width: 0.0595, height: 0.0576, radius: 0.0298}
  - xyz: [0.376, -0.1097, 0.0482]
    id: object_25
    shape: cylinder
    radius: 0.0256
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0564, radius: 0.0257}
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
