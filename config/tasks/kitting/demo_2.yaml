version: 1
keyframes:
- xyz: [0.2418, 0.1312, 0.0247]
  rpy: [3.1416, 0.0, -0.7627]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.242, 0.1311, 0.0222]
    rpy: [0.0, 0.0, 0.8133]
    id: object_26
    shape: box
    size: [0.0447, 0.0444, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.2101, 0.3092, 0.0222]
    rpy: [0.0, 0.0, -1.501]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.2394, 0.1335, 0.2494]
  rpy: [-3.1415, 0.0001, -0.7627]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.2395, 0.1334, 0.2469]
    rpy: [0.0001, -0.0001, 0.8133]
    id: object_26
    shape: box
    size: [0.0447, 0.0444, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.2101, 0.3092, 0.0222]
    rpy: [0.0, 0.0, -1.501]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.4191, 0.3658, 0.0347]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, 0.0, 2.618]
    id: object_26
    shape: box
    size: [0.0447, 0.0444, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.2101, 0.3092, 0.0222]
    rpy: [0.0, 0.0, -1.501]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.2101, 0.3092, 0.0222]
    rpy: [0.0, 0.0, -1.501]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.2099, 0.3075, 0.226]
  rpy: [-3.1416, 0.0, 0.075]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.2101, 0.3092, 0.0222]
    rpy: [0.0, 0.0, -1.501]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.21, 0.3091, 0.0247]
  rpy: [-3.1416, 0.0, 0.075]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.2101, 0.3092, 0.0222]
    rpy: [0.0, 0.0, -1.501]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.2099, 0.309, 0.1424]
  rpy: [-3.1415, 0.0, 0.075]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.2099, 0.3091, 0.1399]
    rpy: [0.0, 0.0001, -1.501]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
  rpy: [-3.1415, 0.0, 1.042]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.4598, 0.436, 0.2118]
    rpy: [0.0, 0.0001, -0.5341]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.462, 0.4392, 0.0347]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.4619, 0.4393, 0.0322]
    rpy: [0.0, 0.0, -0.5341]
    id: object_27
    shape: box
    size: [0.0449, 0.0447, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.3834, 0.1651, 0.0247]
  rpy: [3.1416, 0.0, -0.8796]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.3833, 0.1652, 0.0222]
    rpy: [0.0, 0.0, 0.6922]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.462, 0.4392, 0.0308]
    rpy: [0.0, 0.0, -0.5274]
    id: object_27
    shape: box
    size: [0.0449, 0.0448, 0.0474]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
- xyz: [0.5049, 0.5126, 0.0347]
  rpy: [-3.1416, 0.0, 1.042]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.5048, 0.5125, 0.0322]
    rpy: [0.0, 0.0, 2.6138]
    id: object_4
    shape: box
    size: [0.0447, 0.0449, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.462, 0.4392, 0.0308]
    rpy: [0.0, 0.0, -0.5274]
    id: object_27
    shape: box
    size: [0.0449, 0.0448, 0.0474]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
  - xyz: [0.4624, 0.4394, 0.0178]
    rpy: [0.0, 0.0, 1.0407]
    id: object_18
    shape: container
    size: [0.2798, 0.1294, 0.0357]
    wall: 0.0072
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2798, width: 0.1294, height: 0.0357}
  - xyz: [0.5672, -0.3876, 0.0223]
    rpy: [0.0, 0.0, -0.7181]
    id: object_28
    shape: box
    size: [0.0451, 0.0447, 0.0447]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0451, width: 0.0447, height: 0.0447}
  - xyz: [0.5048, 0.5125, 0.0308]
    rpy: [0.0, 0.0, 2.6113]
    id: object_4
    shape: box
    size: [0.0448, 0.045, 0.0474]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0447, height: 0.0446}
  - xyz: [0.4192, 0.366, 0.0322]
    rpy: [0.0, -0.0001, 2.6154]
    id: object_26
    shape: box
    size: [0.0448, 0.0443, 0.0446]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0447, width: 0.044399999999999995, height: 0.0446}
  - xyz: [0.462, 0.4392, 0.0308]
    rpy: [0.0, 0.0, -0.5274]
    id: object_27
    shape: box
    size: [0.0449, 0.0448, 0.0474]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0449, width: 0.0448, height: 0.0446}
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
