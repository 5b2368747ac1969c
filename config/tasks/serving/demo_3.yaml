version: 1
keyframes:
- xyz: [0.3942, 0.2746, 0.0323]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4189, 0.5045, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.0665
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.133, width: 0.133, height: 0.0199, radius: 0.0665}
  - xyz: [0.4669, -0.2633, 0.0099]
    id: object_38
    shape: cylinder
    radius: 0.0564
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1128, width: 0.1128, height: 0.02, radius: 0.0564}
  - xyz: [0.3068, 0.4586, 0.0652]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1305
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1305, radius: 0.0219}
  - xyz: [0.5679, 0.3699, 0.0259]
    id: object_22
    shape: cylinder
    radius: 0.0288
    height: 0.0521
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0577, width: 0.0577, height: 0.0521, radius: 0.0288}
  - xyz: [0.3941, 0.2746, 0.026]
    id: object_25
    shape: cylinder
    radius: 0.0256
    height: 0.0522
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0513, width: 0.0513, height: 0.0522, radius: 0.0256}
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
- xyz: [0.4201, 0.5053, 0.2329]
  rpy: [-3.1416, 0.0001, -0.2618]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4189, 0.5045, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.0665
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.133, width: 0.133, height: 0.0199, radius: 0.0665}
  - xyz: [0.4669, -0.2633, 0.0099]
    id: object_38
    shape: cylinder
    radius: 0.0564
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1128, width: 0.1128, height: 0.02, radius: 0.0564}
  - xyz: [0.3068, 0.4586, 0.0652]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1305
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1305, radius: 0.0219}
  - xyz: [0.5679, 0.3699, 0.0259]
    id: object_22
    shape: cylinder
    radius: 0.0288
    height: 0.0521
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0577, width: 0.0577, height: 0.0521, radius: 0.0288}
  - xyz: [0.42, 0.5053, 0.2266]
    rpy: [0.0001, 0.0001, 0.0]
    id: object_25
    shape: cylinder
    radius: 0.0256
    height: 0.0522
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0513, width: 0.0513, height: 0.0522, radius: 0.0256}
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
- xyz: [0.419, 0.5047, 0.0543]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4189, 0.5045, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.0665
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.133, width: 0.133, height: 0.0199, radius: 0.0665}
  - xyz: [0.4669, -0.2633, 0.0099]
    id: object_38
    shape: cylinder
    radius: 0.0564
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1128, width: 0.1128, height: 0.02, radius: 0.0564}
  - xyz: [0.3068, 0.4586, 0.0652]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1305
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1305, radius: 0.0219}
  - xyz: [0.5679, 0.3699, 0.0259]
    id: object_22
    shape: cylinder
    radius: 0.0288
    height: 0.0521
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0577, width: 0.0577, height: 0.0521, radius: 0.0288}
  - xyz: [0.419, 0.5047, 0.048]
    id: object_25
    shape: cylinder
    radius: 0.0256
    height: 0.0522
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0513, width: 0.0513, height: 0.0522, radius: 0.0256}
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
- xyz: [0.4167, 0.5081, 0.2288]
  rpy: [-3.1416, 0.0, -0.2618]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4189, 0.5045, 0.0099]
    id: object_35
    shape: cylinder
    radius: 0.0665
    height: 0.0199
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.133, width: 0.133, height: 0.0199, radius: 0.0665}
  - xyz: [0.4669, -0.2633, 0.0099]
    id: object_38
    shape: cylinder
    radius: 0.0564
    height: 0.02
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1128, width: 0.1128, height: 0.02, radius: 0.0564}
  - xyz: [0.3068, 0.4586, 0.0652]
    id: object_8
    shape: cylinder
    radius: 0.0219
    height: 0.1305
    clearable: false
    attributes: {shape: cylinder, color: green, length: 0.0437, width: 0.0437, height: 0.1305, radius: 0.0219}
  - xyz: [0.5679, 0.3699, 0.0259]
    id: object_22
    shape: cylinder
    radius: 0.0288
    height: 0.0521
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.0577, width: 0.0577, height: 0.0521, radius: 0.0288}
  - xyz: [0.4193, 0.5048, 0.046]
    id: object_25
    shape: cylinder
    radius: 0.0256
    height: 0.0522
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0513, width: 0.0513, height: 0.0522, radius: 0.0256}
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
