version: 1
keyframes:
- xyz: [0.3762, 0.1098, 0.0277]
  rpy: [3.1416, 0.0, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.376, 0.1098, 0.0237]
    id: object_6
    shape: cylinder
    radius: 0.026
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.208, 0.1927, 0.0362]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.3732, 0.1091, 0.2225]
  rpy: [-3.1415, 0.0001, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.373, 0.1091, 0.2185]
    rpy: [0.0001, 0.0001, 0.0]
    id: object_6
    shape: cylinder
    radius: 0.026
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.208, 0.1927, 0.0362]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.4008, 0.3045, 0.0497]
  rpy: [-3.1416, 0.0, 0.9652]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4008, 0.3043, 0.0457]
    rpy: [0.0, 0.0, 1.227]
    id: object_6
    shape: cylinder
    radius: 0.026
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.208, 0.1927, 0.0362]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.4004, 0.3044, 0.2553]
  rpy: [-3.1416, 0.0, 0.9652]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3044, 0.0457]
    rpy: [0.0001, 0.0, 1.227]
    id: object_6
    shape: cylinder
    radius: 0.026
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.208, 0.1927, 0.0362]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.2111, 0.1922, 0.2397]
  rpy: [-3.1416, 0.0, -1.0472]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3046, 0.0436]
    id: object_6
    shape: cylinder
    radius: 0.0258
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.208, 0.1927, 0.0362]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.2084, 0.1927, 0.0527]
  rpy: [3.1416, 0.0, -1.0472]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3045, 0.0436]
    id: object_6
    shape: cylinder
    radius: 0.0258
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.208, 0.1927, 0.0362]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.2078, 0.1915, 0.2328]
  rpy: [-3.1416, 0.0001, -1.0472]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3045, 0.0436]
    id: object_6
    shape: cylinder
    radius: 0.0258
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.2073, 0.1916, 0.2162]
    rpy: [0.0001, 0.0, 0.0]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.4487, 0.3743, 0.249]
  rpy: [-3.1415, 0.0, 0.9652]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3046, 0.0436]
    id: object_6
    shape: cylinder
    radius: 0.0258
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.4488, 0.3739, 0.2324]
    rpy: [0.0001, -0.0001, 2.0124]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.4491, 0.3744, 0.0747]
  rpy: [-3.1416, 0.0, 0.9652]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3045, 0.0436]
    id: object_6
    shape: cylinder
    radius: 0.0259
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.4493, 0.374, 0.0582]
    rpy: [0.0, 0.0, 2.0124]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0725
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.1894, 0.0576, 0.1942]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3046, 0.0436]
    id: object_6
    shape: cylinder
    radius: 0.0259
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.4488, 0.3745, 0.0561]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0726
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.1897, 0.0585, 0.0777]
  rpy: [3.1416, 0.0, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.1893, 0.0586, 0.0487]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3046, 0.0436]
    id: object_6
    shape: cylinder
    radius: 0.0259
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.4489, 0.3746, 0.0561]
    id: object_10
    shape: cylinder
    radius: 0.0223
    height: 0.0726
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
- xyz: [0.4974, 0.4443, 0.0997]
  rpy: [-3.1416, 0.0, 0.9652]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4491, 0.3742, 0.0099]
    rpy: [0.0, 0.0, 0.9657]
    id: object_14
    shape: box
    size: [0.2699, 0.0902, 0.0199]
    clearable: false
    attributes: {shape: box, color: red, length: 0.2698, width: 0.0902, height: 0.0199}
  - xyz: [0.3325, -0.345, 0.0487]
    id: object_15
    shape: cylinder
    radius: 0.0241
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0482, width: 0.0482, height: 0.0976, radius: 0.0241}
  - xyz: [0.4972, 0.444, 0.0707]
    rpy: [0.0, 0.0, 1.227]
    id: object_11
    shape: cylinder
    radius: 0.026
    height: 0.0976
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0521, width: 0.0521, height: 0.0976, radius: 0.026}
  - xyz: [0.3907, -0.4814, 0.0298]
    id: object_16
    shape: cylinder
    radius: 0.0232
    height: 0.0597
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0597, radius: 0.0232}
  - xyz: [0.4007, 0.3046, 0.0437]
    id: object_6
    shape: cylinder
    radius: 0.0259
    height: 0.0477
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.052, width: 0.052, height: 0.0476, radius: 0.026}
  - xyz: [0.4489, 0.3745, 0.0562]
    id: object_10
    shape: cylinder
    radius: 0.0222
    height: 0.0727
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0447, width: 0.0447, height: 0.0725, radius: 0.0223}
  - xyz: [0.3943, -0.1872, 0.0237]
    id: object_17
    shape: cylinder
    radius: 0.0215
    height: 0.0476
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0431, width: 0.0431, height: 0.0476, radius: 0.0215}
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
