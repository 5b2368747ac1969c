version: 1
keyframes:
- xyz: [0.3033, 0.1597, 0.0513]
  rpy: [3.1416, 0.0, 0.0]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.3031, 0.1598, 0.0355]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0713
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.2073, 0.079, 0.048]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
  rpy: [-3.1414, -0.0001, 1.2531]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4274, 0.2909, 0.2171]
    rpy: [0.0002, -0.0001, 1.2531]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0713
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.2073, 0.079, 0.048]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.4265, 0.2905, 0.0733]
  rpy: [-3.1416, 0.0, 1.2531]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4263, 0.2903, 0.0575]
    rpy: [0.0, 0.0, 1.2531]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0713
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.2073, 0.079, 0.048]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4264, 0.2903, 0.0575]
    rpy: [0.0001, 0.0, 1.2531]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.2073, 0.079, 0.048]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.2063, 0.0797, 0.1987]
  rpy: [3.1416, 0.0, -1.5708]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4264, 0.2905, 0.0555]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.2073, 0.079, 0.048]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.2075, 0.0788, 0.0763]
  rpy: [-3.1416, 0.0, -1.5708]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4264, 0.2905, 0.0555]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.2073, 0.079, 0.048]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.4488, 0.3687, 0.2227]
  rpy: [-3.1414, -0.0001, 1.2531]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4263, 0.2905, 0.0555]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.4489, 0.3685, 0.1944]
    rpy: [-0.0001, -0.0002, 2.8239]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.453, 0.3713, 0.0983]
  rpy: [-3.1416, 0.0, 1.2531]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4263, 0.2905, 0.0555]
    id: object_10
    shape: cylinder
    radius: 0.0253
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.4531, 0.3711, 0.07]
    rpy: [0.0, 0.0, 2.8239]
    id: object_11
    shape: cylinder
    radius: 0.0219
    height: 0.0962
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.1979, 0.3255, 0.1013]
  rpy: [3.1416, 0.0, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.1975, 0.3257, 0.0605]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4264, 0.2905, 0.0555]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.4527, 0.3713, 0.0677]
    id: object_11
    shape: cylinder
    radius: 0.0217
    height: 0.0958
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.4805, 0.4498, 0.2479]
  rpy: [-3.1414, 0.0, 1.2531]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.4804, 0.4495, 0.2071]
    rpy: [0.0002, -0.0001, 1.5149]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4264, 0.2905, 0.0555]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0713
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.4527, 0.3713, 0.0678]
    id: object_11
    shape: cylinder
    radius: 0.0218
    height: 0.0959
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
- xyz: [0.4795, 0.4521, 0.1233]
  rpy: [-3.1416, 0.0, 1.2531]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4532, 0.3714, 0.0099]
    rpy: [0.0, 0.0, 1.2537]
    id: object_18
    shape: box
    size: [0.2701, 0.0902, 0.02]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.2701, width: 0.0902, height: 0.02}
  - xyz: [0.2527, -0.039, 0.0605]
    id: object_19
    shape: cylinder
    radius: 0.0257
    height: 0.1211
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0514, width: 0.0514, height: 0.1211, radius: 0.0257}
  - xyz: [0.4793, 0.4517, 0.0825]
    rpy: [0.0, 0.0, 1.5149]
    id: object_20
    shape: cylinder
    radius: 0.022
    height: 0.1212
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0441, width: 0.0441, height: 0.1212, radius: 0.0221}
  - xyz: [0.3845, -0.4694, 0.0414]
    id: object_21
    shape: cylinder
    radius: 0.0207
    height: 0.0831
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0413, width: 0.0413, height: 0.0831, radius: 0.0207}
  - xyz: [0.4264, 0.2905, 0.0555]
    id: object_10
    shape: cylinder
    radius: 0.0252
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0504, width: 0.0504, height: 0.0713, radius: 0.0252}
  - xyz: [0.4526, 0.3714, 0.0679]
    id: object_11
    shape: cylinder
    radius: 0.0218
    height: 0.096
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0438, width: 0.0438, height: 0.0962, radius: 0.0219}
  - xyz: [0.2996, -0.3082, 0.0355]
    id: object_22
    shape: cylinder
    radius: 0.0228
    height: 0.0712
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0457, width: 0.0457, height: 0.0712, radius: 0.0228}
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
