version: 1
keyframes:
- xyz: [0.2436, 0.1843, 0.028]
  rpy: [-3.1416, 0.0, 0.0593]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.2395, 0.0321, 0.0238]
    rpy: [0.0, 0.0, 1.1082]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.2438, 0.1843, 0.0238]
    rpy: [0.0, 0.0, -1.5146]
    id: object_29
    shape: box
    size: [0.0484, 0.0479, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.4276, 0.2911, 0.2328]
  rpy: [-3.1415, -0.0001, 1.2531]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.2395, 0.0321, 0.0238]
    rpy: [0.0, 0.0, 1.1082]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4276, 0.2913, 0.2286]
    rpy: [0.0001, 0.0001, -0.3208]
    id: object_29
    shape: box
    size: [0.0484, 0.0479, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.4265, 0.2905, 0.038]
  rpy: [-3.1416, 0.0, 1.2531]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.2395, 0.0321, 0.0238]
    rpy: [0.0, 0.0, 1.1082]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4266, 0.2907, 0.0338]
    rpy: [0.0, 0.0, -0.3208]
    id: object_29
    shape: box
    size: [0.0484, 0.0479, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.4242, 0.294, 0.2288]
  rpy: [-3.1416, 0.0, 1.2531]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.2395, 0.0321, 0.0238]
    rpy: [0.0, 0.0, 1.1082]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4265, 0.2906, 0.0322]
    rpy: [0.0, 0.0, -0.3182]
    id: object_29
    shape: box
    size: [0.0481, 0.0479, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.2381, 0.0331, 0.1987]
  rpy: [-3.1416, 0.0, -0.452]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.2395, 0.0321, 0.0238]
    rpy: [0.0, 0.0, 1.1082]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4265, 0.2906, 0.0322]
    rpy: [0.0, 0.0, -0.3182]
    id: object_29
    shape: box
    size: [0.0481, 0.0479, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.2393, 0.0322, 0.028]
  rpy: [3.1416, 0.0, -0.452]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.2395, 0.0321, 0.0238]
    rpy: [0.0, 0.0, 1.1082]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4265, 0.2906, 0.0322]
    rpy: [0.0, 0.0, -0.3182]
    id: object_29
    shape: box
    size: [0.0481, 0.0479, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.4488, 0.3687, 0.2228]
  rpy: [-3.1415, 0.0, 1.2531]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.4489, 0.3689, 0.2186]
    rpy: [0.0, -0.0001, 2.8134]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4265, 0.2906, 0.0322]
    rpy: [0.0, 0.0, -0.3182]
    id: object_29
    shape: box
    size: [0.0481, 0.0479, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.453, 0.3713, 0.038]
  rpy: [-3.1416, 0.0, 1.2531]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.4531, 0.3715, 0.0338]
    rpy: [0.0, 0.0, 2.8134]
    id: object_6
    shape: box
    size: [0.0481, 0.0478, 0.0478]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4265, 0.2906, 0.0322]
    rpy: [0.0, 0.0, -0.3182]
    id: object_29
    shape: box
    size: [0.0481, 0.0479, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.1818, 0.3175, 0.028]
  rpy: [-3.1416, 0.0, -0.2775]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.453, 0.3714, 0.0323]
    rpy: [0.0, 0.0, 2.8209]
    id: object_6
    shape: box
    size: [0.0482, 0.048, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4265, 0.2906, 0.0322]
    rpy: [0.0, 0.0, -0.3182]
    id: object_29
    shape: box
    size: [0.0481, 0.0479, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.1818, 0.3173, 0.0239]
    rpy: [0.0, 0.0, 1.2927]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.4806, 0.4498, 0.248]
  rpy: [-3.1414, 0.0, 1.2531]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.453, 0.3714, 0.0323]
    rpy: [0.0, 0.0, 2.8209]
    id: object_6
    shape: box
    size: [0.0482, 0.048, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4265, 0.2906, 0.0322]
    rpy: [0.0, 0.0, -0.3182]
    id: object_29
    shape: box
    size: [0.0481, 0.0479, 0.051]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.4808, 0.4498, 0.2438]
    rpy: [0.0, -0.0001, 2.8233]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
- xyz: [0.4795, 0.4521, 0.038]
  rpy: [-3.1416, 0.0, 1.2531]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4534, 0.3709, 0.0178]
    rpy: [0.0, 0.0, 1.2527]
    id: object_18
    shape: container
    size: [0.2803, 0.129, 0.0358]
    wall: 0.0069
    clearable: false
    attributes: {shape: container, color: orange, length: 0.2803, width: 0.129, height: 0.0358}
  - xyz: [0.4085, -0.2819, 0.0238]
    rpy: [0.0, 0.0, -0.6965]
    id: object_30
    shape: box
    size: [0.0481, 0.0481, 0.0479]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0482, width: 0.0481, height: 0.0479}
  - xyz: [0.4531, 0.3711, 0.0313]
    rpy: [0.0, 0.0, 1.2542]
    id: object_6
    shape: box
    size: [0.0483, 0.0477, 0.0491]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0481, width: 0.0478, height: 0.0478}
  - xyz: [0.4262, 0.2902, 0.0313]
    rpy: [0.0, 0.0, -0.3112]
    id: object_29
    shape: box
    size: [0.0483, 0.0479, 0.0491]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0483, width: 0.0479, height: 0.0478}
  - xyz: [0.4797, 0.4521, 0.0339]
    rpy: [0.0, 0.0, 2.8233]
    id: object_25
    shape: box
    size: [0.0482, 0.048, 0.0479]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0482, width: 0.048, height: 0.0479}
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
