version: 1
keyframes:
- xyz: [0.4123, 0.0833, 0.0624]
  rpy: [-3.1416, 0.0001, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4133, 0.0839, 0.0414]
    id: object_22
    shape: container
    radius: 0.0332
    height: 0.0828
    wall: 0.0045
    clearable: false
    attributes: {shape: container, color: orange, length: 0.0664, width: 0.0664, height: 0.0828, radius: 0.0332}
  - xyz: [0.201, -0.0239, 0.0223]
    rpy: [0.0, 0.0, -1.4755]
    id: object_12
    shape: box
    size: [0.1148, 0.0404, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.1148, width: 0.0405, height: 0.0447}
  - xyz: [0.3594, -0.1291, 0.0223]
    rpy: [0.0, 0.0, -0.3316]
    id: object_17
    shape: box
    size: [0.0449, 0.0444, 0.0446]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0449, width: 0.0444, height: 0.044566666666666664}
  - xyz: [0.4324, -0.4234, 0.018]
    rpy: [0.0, 0.0, 0.1294]
    id: object_14
    shape: container
    size: [0.3142, 0.2223, 0.036]
    wall: 0.0077
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3142, width: 0.2223, height: 0.036}
  - xyz: [0.431, 0.4428, 0.0178]
    rpy: [0.0, 0.0, -0.0005]
    id: object_13
    shape: container
    size: [0.3017, 0.2286, 0.0356]
    wall: 0.008
    clearable: false
    attributes: {shape: container, color: orange, length: 0.3017, width: 0.2286, height: 0.0356}
  - xyz: [0.2279, 0.0002, -0.02]
    id: table
    shape: box
    size: [1.2656, 1.7936, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7279, 0.0002, -0.024]
    id: table_unseen
    shape: box
    size: [2.2656, 3.7936, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.3358, 0.3925, 0.0744]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.3368, 0.3931, 0.0534]
    id: object_22
    shape: container
    radius: 0.0332
    height: 0.0828
    wall: 0.0045
    clearable: false
    attributes: {shape: container, color: orange, length: 0.0664, width: 0.0664, height: 0.0828, radius: 0.0332}
  - xyz: [0.201, -0.0239, 0.0223]
    rpy: [0.0, 0.0, -1.4755]
    id: object_12
    shape: box
    size: [0.1148, 0.0404, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.1148, width: 0.0405, height: 0.0447}
  - xyz: [0.3594, -0.1291, 0.0223]
    rpy: [0.0, 0.0, -0.3316]
    id: object_17
    shape: box
    size: [0.0449, 0.0444, 0.0446]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0449, width: 0.0444, height: 0.044566666666666664}
  - xyz: [0.4324, -0.4234, 0.018]
    rpy: [0.0, 0.0, 0.1294]
    id: object_14
    shape: container
    size: [0.3142, 0.2223, 0.036]
    wall: 0.0077
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3142, width: 0.2223, height: 0.036}
  - xyz: [0.431, 0.4428, 0.0178]
    rpy: [0.0, 0.0, -0.0005]
    id: object_13
    shape: container
    size: [0.3017, 0.2286, 0.0356]
    wall: 0.008
    clearable: false
    attributes: {shape: container, color: orange, length: 0.3017, width: 0.2286, height: 0.0356}
  - xyz: [0.2279, 0.0002, -0.02]
    id: table
    shape: box
    size: [1.2656, 1.7936, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7279, 0.0002, -0.024]
    id: table_unseen
    shape: box
    size: [2.2656, 3.7936, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.2014, -0.0238, 0.025]
  rpy: [-3.1416, 0.0, 1.6721]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.3367, 0.3931, 0.0534]
    rpy: [0.0001, 0.0001, 0.0]
    id: object_22
    shape: container
    radius: 0.0332
    height: 0.0828
    wall: 0.0045
    clearable: false
    attributes: {shape: container, color: orange, length: 0.0664, width: 0.0664, height: 0.0828, radius: 0.0332}
  - xyz: [0.201, -0.0239, 0.0223]
    rpy: [0.0, 0.0, -1.4755]
    id: object_12
    shape: box
    size: [0.1148, 0.0404, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.1148, width: 0.0405, height: 0.0447}
  - xyz: [0.3594, -0.1291, 0.0223]
    rpy: [0.0, 0.0, -0.3316]
    id: object_17
    shape: box
    size: [0.0449, 0.0444, 0.0446]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0449, width: 0.0444, height: 0.044566666666666664}
  - xyz: [0.4324, -0.4234, 0.018]
    rpy: [0.0, 0.0, 0.1294]
    id: object_14
    shape: container
    size: [0.3142, 0.2223, 0.036]
    wall: 0.0077
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3142, width: 0.2223, height: 0.036}
  - xyz: [0.431, 0.4428, 0.0178]
    rpy: [0.0, 0.0, -0.0005]
    id: object_13
    shape: container
    size: [0.3017, 0.2286, 0.0356]
    wall: 0.008
    clearable: false
    attributes: {shape: container, color: orange, length: 0.3017, width: 0.2286, height: 0.0356}
  - xyz: [0.2279, 0.0002, -0.02]
    id: table
    shape: box
    size: [1.2656, 1.7936, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7279, 0.0002, -0.024]
    id: table_unseen
    shape: box
    size: [2.2656, 3.7936, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.432, -0.4243, 0.037]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.3367, 0.3931, 0.0534]
    rpy: [0.0001, 0.0001, 0.0]
    id: object_22
    shape: container
    radius: 0.0332
    height: 0.0828
    wall: 0.0045
    clearable: false
    attributes: {shape: container, color: orange, length: 0.0664, width: 0.0664, height: 0.0828, radius: 0.0332}
  - xyz: [0.4317, -0.4242, 0.0343]
    rpy: [0.0, 0.0, -1.8386]
    id: object_12
    shape: box
    size: [0.1148, 0.0404, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.1148, width: 0.0405, height: 0.0447}
  - xyz: [0.3594, -0.1291, 0.0223]
    rpy: [0.0, 0.0, -0.3316]
    id: object_17
    shape: box
    size: [0.0449, 0.0444, 0.0446]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0449, width: 0.0444, height: 0.044566666666666664}
  - xyz: [0.4324, -0.4234, 0.018]
    rpy: [0.0, 0.0, 0.1294]
    id: object_14
    shape: container
    size: [0.3142, 0.2223, 0.036]
    wall: 0.0077
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3142, width: 0.2223, height: 0.036}
  - xyz: [0.431, 0.4428, 0.0178]
    rpy: [0.0, 0.0, -0.0005]
    id: object_13
    shape: container
    size: [0.3017, 0.2286, 0.0356]
    wall: 0.008
    clearable: false
    attributes: {shape: container, color: orange, length: 0.3017, width: 0.2286, height: 0.0356}
  - xyz: [0.2279, 0.0002, -0.02]
    id: table
    shape: box
    size: [1.2656, 1.7936, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7279, 0.0002, -0.024]
    id: table_unseen
    shape: box
    size: [2.2656, 3.7936, 0.04]
    fixed: true
    support: false
    clearable: false
