version: 1
keyframes:
- xyz: [0.2095, -0.0556, 0.0536]
  rpy: [-3.1416, 0.0001, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.0705, -0.1264, 0.0434]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.2112, -0.0558, 0.0374]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.3673, 0.0911, 0.0226]
    rpy: [0.0, 0.0, -0.6031]
    id: object_20
    shape: box
    size: [0.1151, 0.0399, 0.0451]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
- xyz: [0.5024, -0.493, 0.0656]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.0705, -0.1264, 0.0434]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.5041, -0.4931, 0.0495]
    rpy: [0.0001, 0.0, 0.0]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.3673, 0.0911, 0.0226]
    rpy: [0.0, 0.0, -0.6031]
    id: object_20
    shape: box
    size: [0.1151, 0.0399, 0.0451]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
- xyz: [0.3671, 0.0912, 0.025]
  rpy: [3.1416, 0.0, -0.6021]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.0705, -0.1264, 0.0434]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.504, -0.4932, 0.0494]
    rpy: [0.0, 0.0001, 0.0]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.3673, 0.0911, 0.0226]
    rpy: [0.0, 0.0, -0.6031]
    id: object_20
    shape: box
    size: [0.1151, 0.0399, 0.0451]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
- xyz: [0.4055, 0.4472, 0.2119]
  rpy: [-3.1415, 0.0002, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.0705, -0.1264, 0.0434]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.504, -0.4932, 0.0494]
    rpy: [0.0, 0.0001, 0.0]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.4057, 0.4472, 0.2095]
    rpy: [0.0001, 0.0002, -0.2627]
    id: object_20
    shape: box
    size: [0.1151, 0.0399, 0.0451]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
- xyz: [0.0, -0.293, 0.4869]
  rpy: [-3.1416, 0.0, 1.5712]
  arm: right
  gripper: open
  objects:
  - xyz: [0.0705, -0.1264, 0.0434]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.504, -0.4932, 0.0494]
    rpy: [0.0, 0.0001, 0.0]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.4057, 0.4472, 0.2095]
    rpy: [0.0001, 0.0002, -0.2627]
    id: object_20
    shape: box
    size: [0.1151, 0.0399, 0.0451]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
- xyz: [0.4054, 0.447, 0.037]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.0705, -0.1264, 0.0434]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.504, -0.4932, 0.0494]
    rpy: [0.0, 0.0001, 0.0]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.4056, 0.447, 0.0346]
    rpy: [0.0, 0.0, -0.2627]
    id: object_20
    shape: box
    size: [0.1151, 0.0399, 0.0451]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
- xyz: [0.0715, -0.1262, 0.0676]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.0705, -0.1264, 0.0434]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.504, -0.4932, 0.0494]
    rpy: [0.0, 0.0001, 0.0]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.4052, 0.4471, 0.0342]
    rpy: [0.0, 0.0001, -0.2629]
    id: object_20
    shape: box
    size: [0.1154, 0.0401, 0.0445]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
- xyz: [0.3128, -0.505, 0.0796]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.3118, -0.5052, 0.0554]
    id: object_18
    shape: cylinder
    radius: 0.0281
    height: 0.0869
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0562, width: 0.0562, height: 0.0869, radius: 0.0281}
  - xyz: [0.504, -0.4932, 0.0494]
    rpy: [0.0, 0.0001, 0.0]
    id: object_19
    shape: container
    radius: 0.0344
    height: 0.0749
    wall: 0.0032
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.0687, width: 0.0687, height: 0.0749, radius: 0.0344}
  - xyz: [0.4038, 0.4478, 0.0316]
    rpy: [0.0, 0.0, -0.2562]
    id: object_20
    shape: box
    size: [0.1139, 0.0397, 0.0441]
    clearable: false
    attributes: {shape: box, color: red, length: 0.1151, width: 0.0399, height: 0.045149999999999996}
  - xyz: [0.0807, 0.0548, 0.0222]
    rpy: [0.0, 0.0, -0.6234]
    id: object_2
    shape: box
    size: [0.0457, 0.0454, 0.0443]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04575, width: 0.045399999999999996, height: 0.0443}
  - xyz: [0.4049, 0.4462, 0.0175]
    rpy: [0.0, 0.0, -0.1018]
    id: object_21
    shape: container
    size: [0.3026, 0.2384, 0.035]
    wall: 0.0095
    clearable: false
    attributes: {shape: container, color: red, length: 0.3026, width: 0.2384, height: 0.035}
  - xyz: [0.4043, -0.4488, 0.0178]
    rpy: [0.0, 0.0, 0.0623]
    id: object_8
    shape: container
    size: [0.327, 0.2367, 0.0356]
    wall: 0.0079
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.327, width: 0.2367, height: 0.0356}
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
