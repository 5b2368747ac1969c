version: 1
keyframes:
- xyz: [0.2376, 0.0803, 0.0368]
  rpy: [3.1416, 0.0, 0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.3049, 0.2108, 0.0407]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.2376, 0.0804, 0.0282]
    id: object_4
    shape: cylinder
    radius: 0.02
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.2352, 0.0826, 0.2494]
  rpy: [-3.1415, 0.0, 0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.3049, 0.2108, 0.0407]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.2352, 0.0827, 0.2408]
    rpy: [0.0001, 0.0, 0.0]
    id: object_4
    shape: cylinder
    radius: 0.02
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.4191, 0.3658, 0.0588]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.3049, 0.2108, 0.0407]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.419, 0.3659, 0.0502]
    rpy: [0.0, 0.0, 0.7802]
    id: object_4
    shape: cylinder
    radius: 0.02
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.4176, 0.3629, 0.2019]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.3049, 0.2108, 0.0407]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.4191, 0.3658, 0.0492]
    rpy: [0.0, 0.0, 0.7802]
    id: object_4
    shape: cylinder
    radius: 0.0201
    height: 0.0587
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.3051, 0.209, 0.226]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.3049, 0.2108, 0.0407]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.419, 0.3661, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0201
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.3052, 0.2106, 0.0618]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.3049, 0.2108, 0.0407]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.419, 0.3659, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0201
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.3051, 0.2105, 0.1424]
  rpy: [-3.1415, 0.0001, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.3048, 0.2107, 0.1213]
    rpy: [0.0001, 0.0001, 0.0]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.419, 0.3659, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0201
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.4599, 0.4359, 0.2144]
  rpy: [-3.1414, 0.0, 1.042]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.4596, 0.4357, 0.1933]
    rpy: [0.0001, 0.0, 1.3038]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.419, 0.3659, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0202
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.462, 0.4392, 0.0838]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.4617, 0.4389, 0.0627]
    rpy: [0.0, 0.0, 1.3038]
    id: object_12
    shape: cylinder
    radius: 0.0216
    height: 0.0816
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.419, 0.3659, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0202
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.2091, 0.3197, 0.0868]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.2088, 0.3198, 0.0532]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.4621, 0.4393, 0.0607]
    id: object_12
    shape: cylinder
    radius: 0.0215
    height: 0.0818
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.4189, 0.3659, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0202
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.5049, 0.5126, 0.1088]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.5047, 0.5123, 0.0752]
    rpy: [0.0, 0.0, 1.3038]
    id: object_8
    shape: cylinder
    radius: 0.0251
    height: 0.1066
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.4621, 0.4392, 0.0607]
    id: object_12
    shape: cylinder
    radius: 0.0214
    height: 0.0818
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.4189, 0.3659, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0202
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
- xyz: [0.5054, 0.5105, 0.225]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.462, 0.439, 0.0099]
    rpy: [0.0, 0.0, 1.0419]
    id: object_18
    shape: box
    size: [0.27, 0.0905, 0.0199]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.27005, width: 0.0905, height: 0.0199}
  - xyz: [0.5716, -0.4323, 0.0342]
    id: object_16
    shape: cylinder
    radius: 0.0259
    height: 0.0687
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0518, width: 0.0518, height: 0.0687, radius: 0.0259}
  - xyz: [0.5049, 0.5124, 0.0733]
    id: object_8
    shape: cylinder
    radius: 0.0249
    height: 0.1069
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0502, width: 0.0502, height: 0.1066, radius: 0.0251}
  - xyz: [0.2773, -0.2748, 0.0533]
    id: object_15
    shape: cylinder
    radius: 0.0236
    height: 0.1067
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0472, width: 0.0472, height: 0.1067, radius: 0.0236}
  - xyz: [0.4621, 0.4393, 0.0607]
    id: object_12
    shape: cylinder
    radius: 0.0215
    height: 0.0818
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04315, width: 0.04315, height: 0.0816, radius: 0.0216}
  - xyz: [0.2185, -0.0723, 0.0283]
    id: object_17
    shape: cylinder
    radius: 0.0258
    height: 0.0568
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.05165, width: 0.05165, height: 0.05675, radius: 0.0258}
  - xyz: [0.419, 0.3659, 0.0482]
    id: object_4
    shape: cylinder
    radius: 0.0201
    height: 0.0567
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.04005, width: 0.04005, height: 0.0567, radius: 0.02005}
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
