version: 1
keyframes:
- xyz: [0.333, -0.1826, 0.2704]
  rpy: [-3.1416, 0.0, 1.1048]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.3335, -0.1814, 0.0215]
    rpy: [0.0, 0.0, -0.4701]
    id: object_26
    shape: box
    size: [0.0437, 0.0432, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.2176, -0.2788, 0.0214]
    rpy: [0.0, 0.0, -1.1573]
    id: object_27
    shape: box
    size: [0.0438, 0.0431, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.3336, -0.1816, 0.0232]
  rpy: [3.1416, 0.0, 1.1048]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.3335, -0.1814, 0.0215]
    rpy: [0.0, 0.0, -0.4701]
    id: object_26
    shape: box
    size: [0.0437, 0.0432, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.2176, -0.2788, 0.0214]
    rpy: [0.0, 0.0, -1.1573]
    id: object_27
    shape: box
    size: [0.0438, 0.0431, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.4328, -0.4866, 0.2499]
  rpy: [-3.1415, 0.0001, 0.9844]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.4327, -0.4864, 0.2481]
    rpy: [-0.0001, 0.0001, -0.5905]
    id: object_26
    shape: box
    size: [0.0437, 0.0432, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.2176, -0.2788, 0.0214]
    rpy: [0.0, 0.0, -1.1573]
    id: object_27
    shape: box
    size: [0.0438, 0.0431, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.4345, -0.4897, 0.0332]
  rpy: [-3.1416, 0.0, 0.9844]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.4345, -0.4895, 0.0315]
    rpy: [0.0, 0.0, -0.5905]
    id: object_26
    shape: box
    size: [0.0437, 0.0432, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.2176, -0.2788, 0.0214]
    rpy: [0.0, 0.0, -1.1573]
    id: object_27
    shape: box
    size: [0.0438, 0.0431, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.4363, -0.4925, 0.207]
  rpy: [-3.1416, 0.0, 0.9844]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.435, -0.4881, 0.029]
    rpy: [0.0, 0.0, -0.5823]
    id: object_26
    shape: box
    size: [0.0434, 0.041, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.2176, -0.2788, 0.0214]
    rpy: [0.0, 0.0, -1.1573]
    id: object_27
    shape: box
    size: [0.0438, 0.0431, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.2174, -0.2785, 0.0232]
  rpy: [3.1416, 0.0, 0.4224]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.435, -0.4881, 0.029]
    rpy: [0.0, 0.0, -0.5823]
    id: object_26
    shape: box
    size: [0.0434, 0.041, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.2176, -0.2788, 0.0214]
    rpy: [0.0, 0.0, -1.1573]
    id: object_27
    shape: box
    size: [0.0438, 0.0431, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.4816, -0.4189, 0.0332]
  rpy: [-3.1416, 0.0, 0.9844]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.435, -0.4881, 0.029]
    rpy: [0.0, 0.0, -0.5823]
    id: object_26
    shape: box
    size: [0.0434, 0.041, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.4819, -0.4191, 0.0314]
    rpy: [0.0, 0.0, -0.5953]
    id: object_27
    shape: box
    size: [0.0438, 0.0431, 0.0431]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.1995, -0.0173, 0.0232]
  rpy: [-3.1416, 0.0, 1.0926]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.4348, -0.4887, 0.029]
    rpy: [0.0, 0.0, -0.5779]
    id: object_26
    shape: box
    size: [0.0434, 0.0422, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.1994, -0.0174, 0.0214]
    rpy: [0.0, 0.0, -0.4755]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.4815, -0.4186, 0.0291]
    rpy: [0.0, 0.0, 0.9787]
    id: object_27
    shape: box
    size: [0.0434, 0.0433, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.5259, -0.3481, 0.1982]
  rpy: [-3.1415, 0.0001, 0.9844]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.4348, -0.4887, 0.029]
    rpy: [0.0, 0.0, -0.5779]
    id: object_26
    shape: box
    size: [0.0434, 0.0422, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.5258, -0.3482, 0.1964]
    rpy: [-0.0001, 0.0, -0.5837]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.4815, -0.4186, 0.0291]
    rpy: [0.0, 0.0, 0.9787]
    id: object_27
    shape: box
    size: [0.0434, 0.0433, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
- xyz: [0.5287, -0.3481, 0.0332]
  rpy: [-3.1416, 0.0, 0.9844]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4821, -0.419, 0.0178]
    rpy: [0.0, 0.0, 0.9815]
    id: object_7
    shape: container
    size: [0.2793, 0.13, 0.0358]
    wall: 0.0074
    clearable: false
    attributes: {shape: container, color: purple, length: 0.2793, width: 0.13, height: 0.0358}
  - xyz: [0.537, 0.5125, 0.0215]
    rpy: [0.0, 0.0, -0.7112]
    id: object_25
    shape: box
    size: [0.0435, 0.0432, 0.0432]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0435, width: 0.0432, height: 0.0432}
  - xyz: [0.4348, -0.4887, 0.029]
    rpy: [0.0, 0.0, -0.5779]
    id: object_26
    shape: box
    size: [0.0434, 0.0422, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.043699999999999996, width: 0.0432, height: 0.0431}
  - xyz: [0.5286, -0.3481, 0.0314]
    rpy: [0.0, 0.0, -0.5837]
    id: object_4
    shape: box
    size: [0.0436, 0.0435, 0.043]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0436, width: 0.0435, height: 0.043}
  - xyz: [0.4815, -0.4186, 0.0291]
    rpy: [0.0, 0.0, 0.9787]
    id: object_27
    shape: box
    size: [0.0434, 0.0433, 0.0436]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0438, width: 0.0432, height: 0.0431}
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
