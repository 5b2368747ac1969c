version: 1
keyframes:
- xyz: [0.1148, 0.0069, 0.2247]
  rpy: [-3.1416, 0.0, -0.5899]
  arm: left
  gripper: open
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.3459, -0.0548, 0.0221]
    rpy: [0.0, 0.0, 1.0173]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.1116, 0.0029, 0.0229]
    rpy: [0.0, 0.0, 0.9575]
    id: object_2
    shape: box
    size: [0.0443, 0.0449, 0.0459]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.1114, 0.003, 0.0255]
  rpy: [3.1416, 0.0, -0.5899]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.3459, -0.0548, 0.0221]
    rpy: [0.0, 0.0, 1.0173]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.1116, 0.0029, 0.0229]
    rpy: [0.0, 0.0, 0.9575]
    id: object_2
    shape: box
    size: [0.0443, 0.0449, 0.0459]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.3363, 0.4093, 0.0375]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.3459, -0.0548, 0.0221]
    rpy: [0.0, 0.0, 1.0173]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3365, 0.4093, 0.0349]
    rpy: [0.0, 0.0, 1.2856]
    id: object_2
    shape: box
    size: [0.0443, 0.0449, 0.0459]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.0, 0.293, 0.4869]
  rpy: [-3.1416, 0.0, -1.5704]
  arm: left
  gripper: open
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.3459, -0.0548, 0.0221]
    rpy: [0.0, 0.0, 1.0173]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0486]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.3453, -0.0556, 0.2594]
  rpy: [-3.1416, 0.0, 1.0175]
  arm: right
  gripper: open
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.3459, -0.0548, 0.0221]
    rpy: [0.0, 0.0, 1.0173]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0486]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.3462, -0.055, 0.025]
  rpy: [-3.1416, 0.0, 1.0175]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.3459, -0.0548, 0.0221]
    rpy: [0.0, 0.0, 1.0173]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0486]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.3469, -0.0582, 0.2256]
  rpy: [3.1416, 0.0004, 1.0175]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.3466, -0.058, 0.2228]
    rpy: [0.0, 0.0004, 1.0174]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0487]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.4128, -0.4483, 0.037]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.4124, -0.4482, 0.0341]
    rpy: [0.0, 0.0, 1.3088]
    id: object_6
    shape: box
    size: [0.1565, 0.0404, 0.0443]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0487]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.4131, -0.4451, 0.2595]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.4128, -0.4483, 0.0344]
    rpy: [0.0001, 0.0, 1.3099]
    id: object_6
    shape: box
    size: [0.156, 0.04, 0.0449]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0487]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.1353, 0.1941, 0.0396]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.1347, 0.194, 0.0296]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.4123, -0.4485, 0.0306]
    rpy: [0.0, 0.0, 1.3034]
    id: object_6
    shape: box
    size: [0.157, 0.0406, 0.0465]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0487]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.1349, 0.1965, 0.178]
  rpy: [-3.1415, 0.0001, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.1343, 0.1965, 0.1679]
    rpy: [0.0002, 0.0001, 0.0]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.4123, -0.4485, 0.0306]
    rpy: [0.0, 0.0, 1.3034]
    id: object_6
    shape: box
    size: [0.157, 0.0406, 0.0465]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0487]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
  - xyz: [0.1343, 0.1965, 0.1679]
    rpy: [0.0002, 0.0001, 0.0]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.4123, -0.4485, 0.0306]
    rpy: [0.0, 0.0, 1.3034]
    id: object_6
    shape: box
    size: [0.157, 0.0406, 0.0465]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0487]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
- xyz: [0.3467, 0.5088, 0.0516]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.3461, 0.5087, 0.0416]
    id: object_5
    shape: cylinder
    radius: 0.0276
    height: 0.0591
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0551, width: 0.0551, height: 0.05910000000000001,
      radius: 0.027566666666666666}
  - xyz: [0.4123, -0.4485, 0.0306]
    rpy: [0.0, 0.0, 1.3034]
    id: object_6
    shape: box
    size: [0.157, 0.0406, 0.0465]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.15646666666666667, width: 0.0404, height: 0.0442}
  - xyz: [0.1086, -0.1599, 0.0222]
    rpy: [0.0, 0.0, 0.6655]
    id: object_7
    shape: box
    size: [0.0453, 0.0458, 0.0445]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0458, width: 0.0453, height: 0.0445}
  - xyz: [0.3351, 0.4096, 0.0315]
    rpy: [0.0, 0.0, -0.2732]
    id: object_2
    shape: box
    size: [0.0462, 0.0456, 0.0487]
    clearable: false
    attributes: {shape: box, color: green, length: 0.04496666666666666, width: 0.044300000000000006, height: 0.04586666666666667}
  - xyz: [0.4134, -0.448, 0.018]
    rpy: [0.0, 0.0, 0.0602]
    id: object_8
    shape: container
    size: [0.3267, 0.2279, 0.0361]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: yellow, length: 0.3267, width: 0.2279, height: 0.0361}
  - xyz: [0.436, 0.4491, 0.0177]
    rpy: [0.0, 0.0, -0.105]
    id: object_9
    shape: container
    size: [0.3073, 0.2391, 0.0355]
    wall: 0.0071
    clearable: false
    attributes: {shape: container, color: green, length: 0.3073, width: 0.2391, height: 0.0355}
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
