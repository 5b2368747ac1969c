version: 1
keyframes:
- xyz: [0.479, -0.2146, 0.036]
  rpy: [3.1416, 0.0, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.3651, 0.2137, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0654
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1308, width: 0.1308, height: 0.02, radius: 0.0654}
  - xyz: [0.1889, -0.039, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0602
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1204, width: 0.1204, height: 0.0199, radius: 0.0602}
  - xyz: [0.0922, 0.0107, 0.0643]
    id: object_19
    shape: cylinder
    radius: 0.0222
    height: 0.1288
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.044399999999999995, width: 0.044399999999999995,
      height: 0.1288, radius: 0.0222}
  - xyz: [0.3669, -0.4515, 0.0305]
    id: object_17
    shape: cylinder
    radius: 0.0254
    height: 0.0612
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0507, width: 0.0507, height: 0.0612, radius: 0.0254}
  - xyz: [0.4791, -0.2146, 0.0279]
    id: object_26
    shape: cylinder
    radius: 0.0238
    height: 0.0559
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0475, width: 0.0475, height: 0.0559, radius: 0.0238}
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
- xyz: [0.4766, -0.2123, 0.2494]
  rpy: [-3.1415, 0.0001, 1.309]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.3651, 0.2137, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0654
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1308, width: 0.1308, height: 0.02, radius: 0.0654}
  - xyz: [0.1889, -0.039, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0602
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1204, width: 0.1204, height: 0.0199, radius: 0.0602}
  - xyz: [0.0922, 0.0107, 0.0643]
    id: object_19
    shape: cylinder
    radius: 0.0222
    height: 0.1288
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.044399999999999995, width: 0.044399999999999995,
      height: 0.1288, radius: 0.0222}
  - xyz: [0.3669, -0.4515, 0.0305]
    id: object_17
    shape: cylinder
    radius: 0.0254
    height: 0.0612
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0507, width: 0.0507, height: 0.0612, radius: 0.0254}
  - xyz: [0.4766, -0.2123, 0.2412]
    rpy: [-0.0001, 0.0001, 0.0]
    id: object_26
    shape: cylinder
    radius: 0.0238
    height: 0.0559
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0475, width: 0.0475, height: 0.0559, radius: 0.0238}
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
- xyz: [0.1887, -0.039, 0.058]
  rpy: [-3.1416, 0.0, 2.0944]
  arm: right
  gripper: open
  objects:
  - xyz: [0.3651, 0.2137, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0654
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1308, width: 0.1308, height: 0.02, radius: 0.0654}
  - xyz: [0.1889, -0.039, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0602
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1204, width: 0.1204, height: 0.0199, radius: 0.0602}
  - xyz: [0.0922, 0.0107, 0.0643]
    id: object_19
    shape: cylinder
    radius: 0.0222
    height: 0.1288
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.044399999999999995, width: 0.044399999999999995,
      height: 0.1288, radius: 0.0222}
  - xyz: [0.3669, -0.4515, 0.0305]
    id: object_17
    shape: cylinder
    radius: 0.0254
    height: 0.0612
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0507, width: 0.0507, height: 0.0612, radius: 0.0254}
  - xyz: [0.1888, -0.039, 0.0499]
    rpy: [0.0, 0.0, 0.7854]
    id: object_26
    shape: cylinder
    radius: 0.0238
    height: 0.0559
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0475, width: 0.0475, height: 0.0559, radius: 0.0238}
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
- xyz: [0.1872, -0.0419, 0.2019]
  rpy: [-3.1416, 0.0, 2.0944]
  arm: right
  gripper: open
  objects:
  - xyz: [0.3651, 0.2137, 0.0099]
    id: object_37
    shape: cylinder
    radius: 0.0654
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.1308, width: 0.1308, height: 0.02, radius: 0.0654}
  - xyz: [0.1889, -0.039, 0.0099]
    id: object_34
    shape: cylinder
    radius: 0.0602
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.1204, width: 0.1204, height: 0.0199, radius: 0.0602}
  - xyz: [0.0922, 0.0107, 0.0643]
    id: object_19
    shape: cylinder
    radius: 0.0222
    height: 0.1288
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.044399999999999995, width: 0.044399999999999995,
      height: 0.1288, radius: 0.0222}
  - xyz: [0.3669, -0.4515, 0.0305]
    id: object_17
    shape: cylinder
    radius: 0.0254
    height: 0.0612
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.0507, width: 0.0507, height: 0.0612, radius: 0.0254}
  - xyz: [0.1878, -0.0385, 0.048]
    id: object_26
    shape: cylinder
    radius: 0.0244
    height: 0.0563
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0475, width: 0.0475, height: 0.0559, radius: 0.0238}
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
