version: 1
keyframes:
- xyz: [0.1962, -0.2556, 0.0287]
  rpy: [3.1416, 0.0, 1.0193]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.1961, -0.2556, 0.0242]
    rpy: [0.0, 0.0, -0.5495]
    id: object_31
    shape: box
    size: [0.049, 0.0489, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.215, -0.0186, 0.0242]
    rpy: [0.0, 0.0, -0.673]
    id: object_6
    shape: box
    size: [0.0488, 0.0488, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.445, -0.4853, 0.2281]
  rpy: [-3.1415, 0.0001, 1.0071]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4449, -0.4853, 0.2235]
    rpy: [-0.0001, 0.0001, -0.5618]
    id: object_31
    shape: box
    size: [0.049, 0.0489, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.215, -0.0186, 0.0242]
    rpy: [0.0, 0.0, -0.673]
    id: object_6
    shape: box
    size: [0.0488, 0.0488, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.4441, -0.4832, 0.0387]
  rpy: [-3.1416, 0.0, 1.0071]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.444, -0.4832, 0.0342]
    rpy: [0.0, 0.0, -0.5618]
    id: object_31
    shape: box
    size: [0.049, 0.0489, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.215, -0.0186, 0.0242]
    rpy: [0.0, 0.0, -0.673]
    id: object_6
    shape: box
    size: [0.0488, 0.0488, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.215, -0.0186, 0.0287]
  rpy: [-3.1416, 0.0, 0.9023]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4443, -0.4829, 0.0315]
    rpy: [0.0, 0.0, -0.5607]
    id: object_31
    shape: box
    size: [0.0485, 0.0489, 0.0497]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.215, -0.0186, 0.0242]
    rpy: [0.0, 0.0, -0.673]
    id: object_6
    shape: box
    size: [0.0488, 0.0488, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.2149, -0.0185, 0.1591]
  rpy: [3.1415, 0.0002, 0.9023]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4443, -0.4829, 0.0315]
    rpy: [0.0, 0.0, -0.5607]
    id: object_31
    shape: box
    size: [0.0485, 0.0489, 0.0497]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.2149, -0.0185, 0.1546]
    rpy: [-0.0002, -0.0001, -0.673]
    id: object_6
    shape: box
    size: [0.0488, 0.0488, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.4904, -0.4093, 0.2517]
  rpy: [-3.1415, 0.0001, 1.0071]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4443, -0.4828, 0.0315]
    rpy: [0.0, 0.0, -0.5653]
    id: object_31
    shape: box
    size: [0.0486, 0.0487, 0.0497]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.4903, -0.4093, 0.2471]
    rpy: [-0.0001, 0.0001, -0.5683]
    id: object_6
    shape: box
    size: [0.0488, 0.0488, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.4895, -0.4113, 0.0387]
  rpy: [-3.1416, 0.0, 1.0071]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4443, -0.4828, 0.0315]
    rpy: [0.0, 0.0, -0.5653]
    id: object_31
    shape: box
    size: [0.0486, 0.0487, 0.0497]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.4895, -0.4113, 0.0342]
    rpy: [0.0, 0.0, -0.5683]
    id: object_6
    shape: box
    size: [0.0488, 0.0488, 0.0485]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.3417, -0.1657, 0.2348]
  rpy: [-3.1416, 0.0, 1.8605]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4444, -0.4828, 0.0315]
    rpy: [0.0, 0.0, -0.5641]
    id: object_31
    shape: box
    size: [0.0486, 0.0486, 0.0498]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.4897, -0.411, 0.0316]
    rpy: [0.0, 0.0, -0.5674]
    id: object_6
    shape: box
    size: [0.0487, 0.0486, 0.0499]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.3391, -0.1671, 0.0287]
  rpy: [3.1416, 0.0, 1.8605]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4444, -0.4828, 0.0315]
    rpy: [0.0, 0.0, -0.5641]
    id: object_31
    shape: box
    size: [0.0486, 0.0486, 0.0498]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.4897, -0.411, 0.0316]
    rpy: [0.0, 0.0, -0.5674]
    id: object_6
    shape: box
    size: [0.0487, 0.0486, 0.0499]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.3391, -0.1672, 0.0242]
    rpy: [0.0, 0.0, -1.2794]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
- xyz: [0.5349, -0.3394, 0.0387]
  rpy: [-3.1416, 0.0, 1.0071]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4899, -0.411, 0.0178]
    rpy: [0.0, 0.0, 1.0073]
    id: object_23
    shape: container
    size: [0.2789, 0.1293, 0.0358]
    wall: 0.0068
    clearable: false
    attributes: {shape: container, color: green, length: 0.2789, width: 0.1293, height: 0.0358}
  - xyz: [0.5149, 0.4387, 0.0242]
    rpy: [0.0, 0.0, -0.0834]
    id: object_28
    shape: box
    size: [0.0491, 0.0486, 0.0487]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0491, width: 0.0486, height: 0.0487}
  - xyz: [0.4444, -0.4828, 0.0315]
    rpy: [0.0, 0.0, -0.5646]
    id: object_31
    shape: box
    size: [0.0486, 0.0486, 0.0498]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0485}
  - xyz: [0.4901, -0.4109, 0.0316]
    rpy: [0.0, 0.0, -0.5666]
    id: object_6
    shape: box
    size: [0.0479, 0.048, 0.0498]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0488, width: 0.0488, height: 0.0485}
  - xyz: [0.5349, -0.3395, 0.0342]
    rpy: [0.0, 0.0, -2.1329]
    id: object_29
    shape: box
    size: [0.0491, 0.0489, 0.0486]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.049, width: 0.0489, height: 0.0486}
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
