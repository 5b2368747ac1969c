version: 1
keyframes:
- xyz: [0.2322, -0.0814, 0.0475]
  rpy: [-3.1416, 0.0001, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.2297, -0.0824, 0.0328]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.0503, 0.1516, 0.0227]
    rpy: [0.0, 0.0, 1.4303]
    id: object_16
    shape: box
    size: [0.1643, 0.0408, 0.0442]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
- xyz: [0.5012, -0.4824, 0.0595]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0448]
    rpy: [0.0001, 0.0, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.0503, 0.1516, 0.0227]
    rpy: [0.0, 0.0, 1.4303]
    id: object_16
    shape: box
    size: [0.1643, 0.0408, 0.0442]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
- xyz: [0.051, 0.1517, 0.025]
  rpy: [-3.1416, 0.0, -1.7122]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0447]
    rpy: [0.0, 0.0001, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.0503, 0.1516, 0.0227]
    rpy: [0.0, 0.0, 1.4303]
    id: object_16
    shape: box
    size: [0.1643, 0.0408, 0.0442]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
- xyz: [0.4281, 0.4444, 0.2235]
  rpy: [-3.1415, 0.0004, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0447]
    rpy: [0.0, 0.0001, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.4281, 0.4437, 0.2212]
    rpy: [-0.0001, -0.0003, 2.8807]
    id: object_16
    shape: box
    size: [0.1643, 0.0408, 0.0442]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0447]
    rpy: [0.0, 0.0001, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.4281, 0.4437, 0.2212]
    rpy: [-0.0001, -0.0003, 2.8807]
    id: object_16
    shape: box
    size: [0.1643, 0.0408, 0.0442]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
- xyz: [0.4286, 0.4478, 0.037]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0447]
    rpy: [0.0, 0.0001, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.4286, 0.4471, 0.0347]
    rpy: [0.0, 0.0, 2.8807]
    id: object_16
    shape: box
    size: [0.1643, 0.0408, 0.0442]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
- xyz: [0.4309, 0.447, 0.1787]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0447]
    rpy: [0.0, 0.0001, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.4286, 0.4471, 0.0347]
    rpy: [0.0, 0.0, 2.8807]
    id: object_16
    shape: box
    size: [0.1643, 0.0408, 0.0442]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
- xyz: [0.3782, -0.1069, 0.0469]
  rpy: [3.1416, 0.0, 0.5236]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.3777, -0.1067, 0.0331]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0447]
    rpy: [0.0, 0.0001, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.4291, 0.4477, 0.0307]
    rpy: [0.0, 0.0, -0.2662]
    id: object_16
    shape: box
    size: [0.1636, 0.0392, 0.0472]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
- xyz: [0.5139, -0.3832, 0.0589]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.5134, -0.3834, 0.0451]
    rpy: [0.0, 0.0, 0.7854]
    id: object_5
    shape: cylinder
    radius: 0.0264
    height: 0.0662
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0528, width: 0.0528, height: 0.06623333333333332,
      radius: 0.0264}
  - xyz: [0.4987, -0.4834, 0.0447]
    rpy: [0.0, 0.0001, 0.0]
    id: object_15
    shape: container
    radius: 0.0348
    height: 0.0655
    wall: 0.0067
    clearable: false
    attributes: {shape: container, color: green, length: 0.0695, width: 0.0695, height: 0.0655, radius: 0.0348}
  - xyz: [0.4291, 0.4477, 0.0307]
    rpy: [0.0, 0.0, -0.2662]
    id: object_16
    shape: box
    size: [0.1636, 0.0392, 0.0472]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.16436666666666666, width: 0.04083333333333333, height: 0.044233333333333326}
  - xyz: [0.0781, -0.0628, 0.0224]
    rpy: [0.0, 0.0, 1.1005]
    id: object_17
    shape: box
    size: [0.0439, 0.0443, 0.0448]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0443, width: 0.0439, height: 0.044866666666666666}
  - xyz: [0.4132, -0.4208, 0.0174]
    rpy: [0.0, 0.0, -0.1259]
    id: object_9
    shape: container
    size: [0.314, 0.2268, 0.0348]
    wall: 0.0094
    clearable: false
    attributes: {shape: container, color: green, length: 0.314, width: 0.2268, height: 0.0348}
  - xyz: [0.4289, 0.4486, 0.0177]
    rpy: [0.0, 0.0, -0.0761]
    id: object_14
    shape: container
    size: [0.3241, 0.2185, 0.0354]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: blue, length: 0.3241, width: 0.2185, height: 0.0354}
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
