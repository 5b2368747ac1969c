version: 1
keyframes:
- xyz: [0.2604, 0.3277, 0.0209]
  rpy: [3.1416, 0.0, -1.2619]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.5737, 0.3979, 0.0148]
    id: object_2
    shape: cylinder
    radius: 0.0428
    height: 0.0295
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0856, width: 0.0856, height: 0.0295, radius: 0.0428}
  - xyz: [0.2605, 0.1383, 0.0211]
    id: object_8
    shape: cylinder
    radius: 0.0438
    height: 0.0422
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0876, width: 0.0876, height: 0.0422, radius: 0.0438}
  - xyz: [0.3283, -0.5084, 0.0257]
    rpy: [0.0, 0.0, 1.2228]
    id: object_9
    shape: box
    size: [0.0515, 0.0517, 0.0514]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0517, width: 0.0515, height: 0.0514}
  - xyz: [0.2602, 0.3278, 0.0203]
    rpy: [0.0, 0.0, 0.3132]
    id: object_6
    shape: box
    size: [0.0413, 0.0412, 0.0407]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0413, width: 0.0413, height: 0.0407}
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
- xyz: [0.2574, 0.327, 0.2226]
  rpy: [3.1416, 0.0001, -1.2619]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.5737, 0.3979, 0.0148]
    id: object_2
    shape: cylinder
    radius: 0.0428
    height: 0.0295
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0856, width: 0.0856, height: 0.0295, radius: 0.0428}
  - xyz: [0.2605, 0.1383, 0.0211]
    id: object_8
    shape: cylinder
    radius: 0.0438
    height: 0.0422
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0876, width: 0.0876, height: 0.0422, radius: 0.0438}
  - xyz: [0.3283, -0.5084, 0.0257]
    rpy: [0.0, 0.0, 1.2228]
    id: object_9
    shape: box
    size: [0.0515, 0.0517, 0.0514]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0517, width: 0.0515, height: 0.0514}
  - xyz: [0.2572, 0.3271, 0.222]
    rpy: [0.0001, 0.0, 0.3132]
    id: object_6
    shape: box
    size: [0.0413, 0.0412, 0.0407]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0413, width: 0.0413, height: 0.0407}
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
- xyz: [0.5736, 0.3979, 0.0525]
  rpy: [3.1416, 0.0, -1.0472]
  arm: left
  gripper: open
  objects:
  - xyz: [0.5737, 0.3979, 0.0148]
    id: object_2
    shape: cylinder
    radius: 0.0428
    height: 0.0295
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0856, width: 0.0856, height: 0.0295, radius: 0.0428}
  - xyz: [0.2605, 0.1383, 0.0211]
    id: object_8
    shape: cylinder
    radius: 0.0438
    height: 0.0422
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0876, width: 0.0876, height: 0.0422, radius: 0.0438}
  - xyz: [0.3283, -0.5084, 0.0257]
    rpy: [0.0, 0.0, 1.2228]
    id: object_9
    shape: box
    size: [0.0515, 0.0517, 0.0514]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0517, width: 0.0515, height: 0.0514}
  - xyz: [0.5734, 0.3979, 0.0519]
    rpy: [0.0, 0.0, 0.5278]
    id: object_6
    shape: box
    size: [0.0413, 0.0412, 0.0407]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0413, width: 0.0413, height: 0.0407}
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
- xyz: [0.5733, 0.3978, 0.2553]
  rpy: [3.1416, 0.0, -1.0472]
  arm: left
  gripper: open
  objects:
  - xyz: [0.5737, 0.3979, 0.0148]
    id: object_2
    shape: cylinder
    radius: 0.0428
    height: 0.0295
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0856, width: 0.0856, height: 0.0295, radius: 0.0428}
  - xyz: [0.2605, 0.1383, 0.0211]
    id: object_8
    shape: cylinder
    radius: 0.0438
    height: 0.0422
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0876, width: 0.0876, height: 0.0422, radius: 0.0438}
  - xyz: [0.3283, -0.5084, 0.0257]
    rpy: [0.0, 0.0, 1.2228]
    id: object_9
    shape: box
    size: [0.0515, 0.0517, 0.0514]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0517, width: 0.0515, height: 0.0514}
  - xyz: [0.573, 0.3993, 0.2225]
    rpy: [0.0001, 0.0, 0.5252]
    id: object_6
    shape: box
    size: [0.0412, 0.0411, 0.0407]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0413, width: 0.0413, height: 0.0407}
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
