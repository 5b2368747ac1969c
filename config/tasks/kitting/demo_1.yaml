version: 1
keyframes:
- xyz: [0.2644, 0.1875, 0.0226]
  rpy: [-3.1416, 0.0, -0.2723]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.1898, 0.0584, 0.0211]
    rpy: [0.0, 0.0, 0.8043]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.2644, 0.1878, 0.0211]
    rpy: [0.0, 0.0, -0.2691]
    id: object_6
    shape: box
    size: [0.0431, 0.0426, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.2614, 0.1868, 0.2226]
  rpy: [-3.1415, 0.0001, -0.2723]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.1898, 0.0584, 0.0211]
    rpy: [0.0, 0.0, 0.8043]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.2614, 0.1871, 0.2211]
    rpy: [0.0001, 0.0001, -0.2691]
    id: object_6
    shape: box
    size: [0.0431, 0.0426, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.4008, 0.3045, 0.0326]
  rpy: [-3.1416, 0.0, 0.9652]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.1898, 0.0584, 0.0211]
    rpy: [0.0, 0.0, 0.8043]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4005, 0.3046, 0.0311]
    rpy: [0.0, 0.0, 0.9683]
    id: object_6
    shape: box
    size: [0.0431, 0.0426, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.1898, 0.0584, 0.0211]
    rpy: [0.0, 0.0, 0.8043]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.1924, 0.058, 0.2397]
  rpy: [-3.1416, 0.0, -0.7627]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.1898, 0.0584, 0.0211]
    rpy: [0.0, 0.0, 0.8043]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.1897, 0.0585, 0.0226]
  rpy: [-3.1416, 0.0, -0.7627]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.1898, 0.0584, 0.0211]
    rpy: [0.0, 0.0, 0.8043]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.1891, 0.0573, 0.2328]
  rpy: [-3.1415, 0.0001, -0.7627]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.1892, 0.0572, 0.2313]
    rpy: [0.0001, 0.0, 0.8043]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.4487, 0.3744, 0.2475]
    rpy: [0.0, -0.0001, 2.5322]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.4491, 0.3744, 0.0326]
  rpy: [-3.1416, 0.0, 0.9652]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.4492, 0.3745, 0.0311]
    rpy: [0.0, 0.0, 2.5322]
    id: object_29
    shape: box
    size: [0.0427, 0.0425, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.1847, 0.3174, 0.1942]
  rpy: [-3.1416, 0.0, -0.7645]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.4491, 0.3744, 0.0297]
    rpy: [0.0, 0.0, 2.5322]
    id: object_29
    shape: box
    size: [0.043, 0.0428, 0.0451]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.185, 0.3183, 0.0226]
  rpy: [3.1416, 0.0, -0.7645]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.185, 0.3182, 0.0211]
    rpy: [0.0, 0.0, 0.8101]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.4491, 0.3744, 0.0297]
    rpy: [0.0, 0.0, 2.5322]
    id: object_29
    shape: box
    size: [0.043, 0.0428, 0.0451]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
- xyz: [0.4974, 0.4443, 0.0326]
  rpy: [-3.1416, 0.0, 0.9652]
  arm: left
  gripper: open
  objects:
  - xyz: [0.4493, 0.3745, 0.0176]
    rpy: [0.0, 0.0, 0.964]
    id: object_14
    shape: container
    size: [0.2797, 0.1296, 0.0354]
    wall: 0.0073
    clearable: false
    attributes: {shape: container, color: red, length: 0.2797, width: 0.1296, height: 0.0354}
  - xyz: [0.348, -0.3153, 0.0212]
    rpy: [0.0, 0.0, 0.4837]
    id: object_28
    shape: box
    size: [0.0429, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: blue, length: 0.0429, width: 0.0427, height: 0.0425}
  - xyz: [0.4975, 0.4443, 0.0311]
    rpy: [0.0, 0.0, 2.5397]
    id: object_25
    shape: box
    size: [0.0426, 0.0428, 0.0424]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0428, width: 0.0426, height: 0.0424}
  - xyz: [0.4491, 0.3744, 0.0297]
    rpy: [0.0, 0.0, 2.5322]
    id: object_29
    shape: box
    size: [0.043, 0.0428, 0.0451]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0427, width: 0.0425, height: 0.0424}
  - xyz: [0.4007, 0.3043, 0.0311]
    rpy: [0.0001, 0.0, 0.969]
    id: object_6
    shape: box
    size: [0.0433, 0.0427, 0.0425]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.0431, width: 0.0427, height: 0.0424}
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
