version: 1
keyframes:
- xyz: [0.3766, -0.1688, 0.0543]
  rpy: [3.1416, 0.0, 0.2618]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.216, -0.2484, 0.0495]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.3765, -0.1689, 0.037]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.216, -0.2484, 0.0495]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.445, -0.4855, 0.2108]
    rpy: [0.0, 0.0001, 0.7453]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.4441, -0.4832, 0.0763]
  rpy: [-3.1416, 0.0, 1.0071]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.216, -0.2484, 0.0495]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.4441, -0.4834, 0.059]
    rpy: [0.0, 0.0, 0.7453]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.2161, -0.2483, 0.0793]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.216, -0.2484, 0.0495]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.4441, -0.483, 0.0569]
    id: object_10
    shape: cylinder
    radius: 0.0201
    height: 0.0741
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.216, -0.2483, 0.1591]
  rpy: [-3.1415, 0.0002, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.2158, -0.2484, 0.1293]
    rpy: [-0.0002, 0.0001, 0.0]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.4441, -0.483, 0.057]
    id: object_10
    shape: cylinder
    radius: 0.0201
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.4903, -0.4093, 0.2516]
  rpy: [-3.1415, 0.0002, 1.0071]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.4902, -0.4094, 0.2218]
    rpy: [-0.0002, 0.0002, -0.3019]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.4441, -0.483, 0.0569]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.4895, -0.4113, 0.1013]
  rpy: [-3.1416, 0.0, 1.0071]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.4893, -0.4114, 0.0715]
    rpy: [0.0, 0.0, -0.3019]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.4441, -0.483, 0.057]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.2678, -0.1048, 0.2348]
  rpy: [-3.1416, 0.0, 1.309]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.4896, -0.4112, 0.0694]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0991
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.4441, -0.483, 0.0569]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.2652, -0.1062, 0.1043]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.2647, -0.1063, 0.062]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.4896, -0.4112, 0.0694]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0991
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.444, -0.483, 0.0569]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
- xyz: [0.5349, -0.3394, 0.1263]
  rpy: [-3.1416, 0.0, 1.0071]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4898, -0.4113, 0.0099]
    rpy: [0.0, 0.0, 1.0071]
    id: object_23
    shape: box
    size: [0.2702, 0.0905, 0.02]
    clearable: false
    attributes: {shape: box, color: green, length: 0.2702, width: 0.0905, height: 0.02}
  - xyz: [0.4254, 0.5135, 0.062]
    id: object_24
    shape: cylinder
    radius: 0.0217
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0434, width: 0.0434, height: 0.1242, radius: 0.0217}
  - xyz: [0.5344, -0.3393, 0.084]
    rpy: [0.0, 0.0, -0.3019]
    id: object_20
    shape: cylinder
    radius: 0.0225
    height: 0.1242
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.045, width: 0.045, height: 0.1242, radius: 0.0225}
  - xyz: [0.4895, -0.4112, 0.0694]
    id: object_11
    shape: cylinder
    radius: 0.0257
    height: 0.0992
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0514, width: 0.0514, height: 0.0992, radius: 0.0257}
  - xyz: [0.4113, 0.3871, 0.043]
    id: object_15
    shape: cylinder
    radius: 0.0231
    height: 0.0862
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0463, width: 0.0463, height: 0.0862, radius: 0.0231}
  - xyz: [0.2363, 0.2913, 0.037]
    id: object_16
    shape: cylinder
    radius: 0.0234
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0469, width: 0.0469, height: 0.0742, radius: 0.0234}
  - xyz: [0.444, -0.483, 0.0569]
    id: object_10
    shape: cylinder
    radius: 0.0202
    height: 0.0742
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.0403, width: 0.0403, height: 0.0742, radius: 0.0202}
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
