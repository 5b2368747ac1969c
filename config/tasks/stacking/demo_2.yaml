version: 1
keyframes:
- xyz: [0.3411, 0.483, 0.024]
  rpy: [3.1416, 0.0, -0.4782]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.2378, 0.0803, 0.0298]
    id: object_1
    shape: cylinder
    radius: 0.0454
    height: 0.0595
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0907, width: 0.0907, height: 0.0595, radius: 0.0454}
  - xyz: [0.2099, -0.3092, 0.0257]
    id: object_8
    shape: cylinder
    radius: 0.0439
    height: 0.0515
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0878, width: 0.0878, height: 0.0515, radius: 0.0439}
  - xyz: [0.3413, 0.4829, 0.0219]
    rpy: [0.0, 0.0, 1.0954]
    id: object_4
    shape: box
    size: [0.0442, 0.0438, 0.0439]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0442, width: 0.043800000000000006, height: 0.0439}
  - xyz: [0.2335, -0.11, 0.0213]
    rpy: [0.0, 0.0, 0.681]
    id: object_14
    shape: box
    size: [0.043, 0.0429, 0.0426]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0429, width: 0.0429, height: 0.0426}
  - xyz: [0.2001, -0.0001, -0.02]
    id: table
    shape: box
    size: [1.3219, 1.8207, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7001, -0.0001, -0.024]
    id: table_unseen
    shape: box
    size: [2.3219, 3.8207, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.3387, 0.4853, 0.2494]
  rpy: [-3.1416, 0.0001, -0.4782]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.2378, 0.0803, 0.0298]
    id: object_1
    shape: cylinder
    radius: 0.0454
    height: 0.0595
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0907, width: 0.0907, height: 0.0595, radius: 0.0454}
  - xyz: [0.2099, -0.3092, 0.0257]
    id: object_8
    shape: cylinder
    radius: 0.0439
    height: 0.0515
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0878, width: 0.0878, height: 0.0515, radius: 0.0439}
  - xyz: [0.3388, 0.4852, 0.2473]
    rpy: [0.0001, 0.0, 1.0954]
    id: object_4
    shape: box
    size: [0.0442, 0.0438, 0.0439]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0442, width: 0.043800000000000006, height: 0.0439}
  - xyz: [0.2335, -0.11, 0.0213]
    rpy: [0.0, 0.0, 0.681]
    id: object_14
    shape: box
    size: [0.043, 0.0429, 0.0426]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0429, width: 0.0429, height: 0.0426}
  - xyz: [0.2001, -0.0001, -0.02]
    id: table
    shape: box
    size: [1.3219, 1.8207, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7001, -0.0001, -0.024]
    id: table_unseen
    shape: box
    size: [2.3219, 3.8207, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.2376, 0.0803, 0.0856]
  rpy: [-3.1416, 0.0, -1.0472]
  arm: left
  gripper: open
  objects:
  - xyz: [0.2378, 0.0803, 0.0298]
    id: object_1
    shape: cylinder
    radius: 0.0454
    height: 0.0595
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0907, width: 0.0907, height: 0.0595, radius: 0.0454}
  - xyz: [0.2099, -0.3092, 0.0257]
    id: object_8
    shape: cylinder
    radius: 0.0439
    height: 0.0515
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0878, width: 0.0878, height: 0.0515, radius: 0.0439}
  - xyz: [0.2377, 0.0801, 0.0835]
    rpy: [0.0, 0.0, 0.5264]
    id: object_4
    shape: box
    size: [0.0442, 0.0438, 0.0439]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0442, width: 0.043800000000000006, height: 0.0439}
  - xyz: [0.2335, -0.11, 0.0213]
    rpy: [0.0, 0.0, 0.681]
    id: object_14
    shape: box
    size: [0.043, 0.0429, 0.0426]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0429, width: 0.0429, height: 0.0426}
  - xyz: [0.2001, -0.0001, -0.02]
    id: table
    shape: box
    size: [1.3219, 1.8207, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7001, -0.0001, -0.024]
    id: table_unseen
    shape: box
    size: [2.3219, 3.8207, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.2361, 0.0774, 0.2019]
  rpy: [-3.1416, 0.0, -1.0472]
  arm: left
  gripper: open
  objects:
  - xyz: [0.2378, 0.0803, 0.0298]
    id: object_1
    shape: cylinder
    radius: 0.0454
    height: 0.0595
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0907, width: 0.0907, height: 0.0595, radius: 0.0454}
  - xyz: [0.2099, -0.3092, 0.0257]
    id: object_8
    shape: cylinder
    radius: 0.0439
    height: 0.0515
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0878, width: 0.0878, height: 0.0515, radius: 0.0439}
  - xyz: [0.2377, 0.0802, 0.0825]
    rpy: [0.0, 0.0, 0.5222]
    id: object_4
    shape: box
    size: [0.0445, 0.0439, 0.046]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0442, width: 0.043800000000000006, height: 0.0439}
  - xyz: [0.2335, -0.11, 0.0213]
    rpy: [0.0, 0.0, 0.681]
    id: object_14
    shape: box
    size: [0.043, 0.0429, 0.0426]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0429, width: 0.0429, height: 0.0426}
  - xyz: [0.2001, -0.0001, -0.02]
    id: table
    shape: box
    size: [1.3219, 1.8207, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7001, -0.0001, -0.024]
    id: table_unseen
    shape: box
    size: [2.3219, 3.8207, 0.04]
    fixed: true
    support: false
    clearable: false
