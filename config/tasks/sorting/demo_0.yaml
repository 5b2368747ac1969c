version: 1
keyframes:
- xyz: [0.1864, -0.1523, 0.2704]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.2394, -0.0308, 0.0441]
    id: object_12
    shape: cylinder
    radius: 0.0221
    height: 0.0884
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.1865, -0.1514, 0.0316]
    id: object_13
    shape: cylinder
    radius: 0.0217
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.187, -0.1513, 0.0435]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.2394, -0.0308, 0.0441]
    id: object_12
    shape: cylinder
    radius: 0.0221
    height: 0.0884
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.1865, -0.1514, 0.0316]
    id: object_13
    shape: cylinder
    radius: 0.0217
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.4488, -0.508, 0.2499]
  rpy: [-3.1415, 0.0001, 1.302]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.2394, -0.0308, 0.0441]
    id: object_12
    shape: cylinder
    radius: 0.0221
    height: 0.0884
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4483, -0.5081, 0.238]
    rpy: [0.0, 0.0001, -0.007]
    id: object_13
    shape: cylinder
    radius: 0.0217
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.4506, -0.5111, 0.0655]
  rpy: [-3.1416, 0.0, 1.302]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.2394, -0.0308, 0.0441]
    id: object_12
    shape: cylinder
    radius: 0.0221
    height: 0.0884
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4501, -0.5112, 0.0536]
    rpy: [0.0, 0.0, -0.007]
    id: object_13
    shape: cylinder
    radius: 0.0217
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.4524, -0.5139, 0.207]
  rpy: [-3.1416, 0.0, 1.302]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.2394, -0.0308, 0.0441]
    id: object_12
    shape: cylinder
    radius: 0.0221
    height: 0.0884
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4506, -0.5107, 0.0514]
    id: object_13
    shape: cylinder
    radius: 0.0213
    height: 0.063
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.2394, -0.0308, 0.0685]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.2394, -0.0308, 0.0441]
    id: object_12
    shape: cylinder
    radius: 0.0221
    height: 0.0884
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4505, -0.5109, 0.0515]
    id: object_13
    shape: cylinder
    radius: 0.0216
    height: 0.0633
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.4731, -0.4291, 0.0905]
  rpy: [-3.1416, 0.0, 1.302]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.4731, -0.4291, 0.0661]
    rpy: [0.0, 0.0, -0.007]
    id: object_12
    shape: cylinder
    radius: 0.0221
    height: 0.0884
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4505, -0.5109, 0.0515]
    id: object_13
    shape: cylinder
    radius: 0.0216
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.3977, -0.1974, 0.0935]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.3975, -0.1974, 0.0566]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.4727, -0.4291, 0.064]
    id: object_12
    shape: cylinder
    radius: 0.0225
    height: 0.0882
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4505, -0.5109, 0.0516]
    id: object_13
    shape: cylinder
    radius: 0.0216
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.4927, -0.3472, 0.1981]
  rpy: [-3.1415, 0.0002, 1.302]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.4925, -0.3473, 0.1612]
    rpy: [-0.0001, 0.0002, -0.007]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.4728, -0.429, 0.064]
    id: object_12
    shape: cylinder
    radius: 0.0225
    height: 0.0883
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4505, -0.5109, 0.0516]
    id: object_13
    shape: cylinder
    radius: 0.0216
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
- xyz: [0.4956, -0.3471, 0.1155]
  rpy: [-3.1416, 0.0, 1.302]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4733, -0.429, 0.0099]
    rpy: [0.0, 0.0, 1.3036]
    id: object_7
    shape: box
    size: [0.2701, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: purple, length: 0.2701, width: 0.0906, height: 0.02}
  - xyz: [0.4954, -0.3471, 0.0786]
    rpy: [0.0, 0.0, -0.007]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1134
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1134, radius: 0.0219}
  - xyz: [0.4737, 0.514, 0.0316]
    id: object_9
    shape: cylinder
    radius: 0.0236
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0471, width: 0.0471, height: 0.0634, radius: 0.0236}
  - xyz: [0.2994, 0.4346, 0.0376]
    id: object_10
    shape: cylinder
    radius: 0.0255
    height: 0.0754
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0509, width: 0.0509, height: 0.0754, radius: 0.0254}
  - xyz: [0.2533, 0.1222, 0.0565]
    id: object_11
    shape: cylinder
    radius: 0.021
    height: 0.1133
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.042, width: 0.042, height: 0.1133, radius: 0.021}
  - xyz: [0.4729, -0.429, 0.0641]
    id: object_12
    shape: cylinder
    radius: 0.0224
    height: 0.0885
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0441, width: 0.0441, height: 0.0884, radius: 0.0221}
  - xyz: [0.4505, -0.5109, 0.0516]
    id: object_13
    shape: cylinder
    radius: 0.0216
    height: 0.0634
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0434, width: 0.0434, height: 0.0634, radius: 0.0217}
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
