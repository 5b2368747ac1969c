version: 1
keyframes:
- xyz: [0.5661, -0.4054, 0.0365]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4512, 0.2301, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0627
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1254, width: 0.1254, height: 0.02, radius: 0.0627}
  - xyz: [0.2303, -0.2912, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.0678
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.1356, width: 0.1356, height: 0.02, radius: 0.0678}
  - xyz: [0.4881, 0.3921, 0.0348]
    id: object_16
    shape: cylinder
    radius: 0.0284
    height: 0.0698
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0567, width: 0.0567, height: 0.0698, radius: 0.0284}
  - xyz: [0.5662, -0.4053, 0.0281]
    id: object_29
    shape: cylinder
    radius: 0.0262
    height: 0.0564
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0525, width: 0.0525, height: 0.0565, radius: 0.0262}
  - xyz: [0.1355, -0.2349, 0.0619]
    id: object_19
    shape: cylinder
    radius: 0.0218
    height: 0.1239
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0435, width: 0.0435, height: 0.124, radius: 0.0218}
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
- xyz: [0.2311, -0.2935, 0.2281]
  rpy: [-3.1415, 0.0001, 2.0944]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4512, 0.2301, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0627
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1254, width: 0.1254, height: 0.02, radius: 0.0627}
  - xyz: [0.2303, -0.2912, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.0678
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.1356, width: 0.1356, height: 0.02, radius: 0.0678}
  - xyz: [0.4881, 0.3921, 0.0348]
    id: object_16
    shape: cylinder
    radius: 0.0284
    height: 0.0698
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0567, width: 0.0567, height: 0.0698, radius: 0.0284}
  - xyz: [0.2311, -0.2934, 0.2197]
    rpy: [0.0, 0.0001, 0.7854]
    id: object_29
    shape: cylinder
    radius: 0.0262
    height: 0.0564
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0525, width: 0.0525, height: 0.0565, radius: 0.0262}
  - xyz: [0.1355, -0.2349, 0.0619]
    id: object_19
    shape: cylinder
    radius: 0.0218
    height: 0.1239
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0435, width: 0.0435, height: 0.124, radius: 0.0218}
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
- xyz: [0.2302, -0.2914, 0.0585]
  rpy: [-3.1416, 0.0, 2.0944]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4512, 0.2301, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0627
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1254, width: 0.1254, height: 0.02, radius: 0.0627}
  - xyz: [0.2303, -0.2912, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.0678
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.1356, width: 0.1356, height: 0.02, radius: 0.0678}
  - xyz: [0.4881, 0.3921, 0.0348]
    id: object_16
    shape: cylinder
    radius: 0.0284
    height: 0.0698
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0567, width: 0.0567, height: 0.0698, radius: 0.0284}
  - xyz: [0.2302, -0.2913, 0.0501]
    rpy: [0.0, 0.0, 0.7854]
    id: object_29
    shape: cylinder
    radius: 0.0262
    height: 0.0564
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0525, width: 0.0525, height: 0.0565, radius: 0.0262}
  - xyz: [0.1355, -0.2349, 0.0619]
    id: object_19
    shape: cylinder
    radius: 0.0218
    height: 0.1239
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0435, width: 0.0435, height: 0.124, radius: 0.0218}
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
