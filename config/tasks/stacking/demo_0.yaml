version: 1
keyframes:
- xyz: [0.2558, -0.1474, 0.2704]
  rpy: [3.1416, 0.0, 0.7976]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4301, -0.3394, 0.0266]
    id: object_1
    shape: cylinder
    radius: 0.053
    height: 0.0531
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.106, width: 0.106, height: 0.0532, radius: 0.053}
  - xyz: [0.2416, -0.3636, 0.0295]
    id: object_7
    shape: cylinder
    radius: 0.0535
    height: 0.059
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.107, width: 0.107, height: 0.059, radius: 0.0535}
  - xyz: [0.2564, -0.1462, 0.0231]
    rpy: [0.0, 0.0, 0.797]
    id: object_4
    shape: box
    size: [0.0461, 0.0467, 0.0462]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0467, width: 0.0461, height: 0.0462}
  - xyz: [0.187, 0.1512, 0.0226]
    rpy: [0.0, 0.0, 1.2012]
    id: object_6
    shape: box
    size: [0.0455, 0.0456, 0.0452]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.04563333333333333, width: 0.0454, height: 0.0452}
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
- xyz: [0.2564, -0.1464, 0.0263]
  rpy: [-3.1416, 0.0, 0.7976]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4301, -0.3394, 0.0266]
    id: object_1
    shape: cylinder
    radius: 0.053
    height: 0.0531
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.106, width: 0.106, height: 0.0532, radius: 0.053}
  - xyz: [0.2416, -0.3636, 0.0295]
    id: object_7
    shape: cylinder
    radius: 0.0535
    height: 0.059
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.107, width: 0.107, height: 0.059, radius: 0.0535}
  - xyz: [0.2564, -0.1462, 0.0231]
    rpy: [0.0, 0.0, 0.797]
    id: object_4
    shape: box
    size: [0.0461, 0.0467, 0.0462]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0467, width: 0.0461, height: 0.0462}
  - xyz: [0.187, 0.1512, 0.0226]
    rpy: [0.0, 0.0, 1.2012]
    id: object_6
    shape: box
    size: [0.0455, 0.0456, 0.0452]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.04563333333333333, width: 0.0454, height: 0.0452}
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
- xyz: [0.4282, -0.3363, 0.2499]
  rpy: [-3.1415, 0.0001, 1.0472]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4301, -0.3394, 0.0266]
    id: object_1
    shape: cylinder
    radius: 0.053
    height: 0.0531
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.106, width: 0.106, height: 0.0532, radius: 0.053}
  - xyz: [0.2416, -0.3636, 0.0295]
    id: object_7
    shape: cylinder
    radius: 0.0535
    height: 0.059
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.107, width: 0.107, height: 0.059, radius: 0.0535}
  - xyz: [0.4282, -0.3362, 0.2466]
    rpy: [0.0, 0.0001, 1.0465]
    id: object_4
    shape: box
    size: [0.0461, 0.0467, 0.0462]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0467, width: 0.0461, height: 0.0462}
  - xyz: [0.187, 0.1512, 0.0226]
    rpy: [0.0, 0.0, 1.2012]
    id: object_6
    shape: box
    size: [0.0455, 0.0456, 0.0452]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.04563333333333333, width: 0.0454, height: 0.0452}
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
- xyz: [0.43, -0.3394, 0.0815]
  rpy: [-3.1416, 0.0, 1.0472]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4301, -0.3394, 0.0266]
    id: object_1
    shape: cylinder
    radius: 0.053
    height: 0.0531
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.106, width: 0.106, height: 0.0532, radius: 0.053}
  - xyz: [0.2416, -0.3636, 0.0295]
    id: object_7
    shape: cylinder
    radius: 0.0535
    height: 0.059
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.107, width: 0.107, height: 0.059, radius: 0.0535}
  - xyz: [0.43, -0.3392, 0.0783]
    rpy: [0.0, 0.0, 1.0466]
    id: object_4
    shape: box
    size: [0.0461, 0.0467, 0.0462]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0467, width: 0.0461, height: 0.0462}
  - xyz: [0.187, 0.1512, 0.0226]
    rpy: [0.0, 0.0, 1.2012]
    id: object_6
    shape: box
    size: [0.0455, 0.0456, 0.0452]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.04563333333333333, width: 0.0454, height: 0.0452}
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
- xyz: [0.4318, -0.3423, 0.207]
  rpy: [-3.1416, 0.0, 1.0472]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4301, -0.3394, 0.0266]
    id: object_1
    shape: cylinder
    radius: 0.053
    height: 0.0531
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.106, width: 0.106, height: 0.0532, radius: 0.053}
  - xyz: [0.2416, -0.3636, 0.0295]
    id: object_7
    shape: cylinder
    radius: 0.0535
    height: 0.059
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.107, width: 0.107, height: 0.059, radius: 0.0535}
  - xyz: [0.3009, -0.1971, 0.2289]
    rpy: [-0.0001, 0.0002, 0.8635]
    id: object_4
    shape: box
    size: [0.0462, 0.0467, 0.0462]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0467, width: 0.0461, height: 0.0462}
  - xyz: [0.187, 0.1512, 0.0226]
    rpy: [0.0, 0.0, 1.2012]
    id: object_6
    shape: box
    size: [0.0455, 0.0456, 0.0452]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.04563333333333333, width: 0.0454, height: 0.0452}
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
