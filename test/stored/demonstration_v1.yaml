version: 1
keyframes:
- xyz: [0.2302, -0.2914, 0.03]
  rpy: [-3.1416, 0.0, 0.8622]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4827, 0.5183, 0.0261]
    id: object_16
    shape: cylinder
    radius: 0.0545
    height: 0.0523
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.109, width: 0.109, height: 0.0523, radius: 0.0545}
  - xyz: [0.3765, -0.1689, 0.0237]
    id: object_7
    shape: cylinder
    radius: 0.0525
    height: 0.0475
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.105, width: 0.105, height: 0.0475, radius: 0.0525}
  - xyz: [0.2302, -0.2915, 0.0249]
    rpy: [0.0, 0.0, 0.8632]
    id: object_6
    shape: box
    size: [0.05, 0.05, 0.0499]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.05, width: 0.05, height: 0.0499}
  - xyz: [0.2151, -0.0185, 0.0244]
    rpy: [0.0, 0.0, 0.9014]
    id: object_14
    shape: box
    size: [0.0488, 0.0492, 0.0489]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0492, width: 0.0488, height: 0.0489}
  - xyz: [0.2001, -0.0001, -0.02]
    id: table
    shape: box
    size: [1.3219, 1.8207, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7001, -0.0001, -0.024]
    id: table_unseen
    shape: box
    size: [2.3219, 3.8207, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.3775, -0.1709, 0.228]
  rpy: [-3.1416, 0.0002, 1.0472]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.4827, 0.5183, 0.0261]
    id: object_16
    shape: cylinder
    radius: 0.0545
    height: 0.0523
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.109, width: 0.109, height: 0.0523, radius: 0.0545}
  - xyz: [0.3765, -0.1689, 0.0237]
    id: object_7
    shape: cylinder
    radius: 0.0525
    height: 0.0475
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.105, width: 0.105, height: 0.0475, radius: 0.0525}
  - xyz: [0.3775, -0.171, 0.223]
    rpy: [0.0, 0.0002, 1.0482]
    id: object_6
    shape: box
    size: [0.05, 0.05, 0.0499]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.05, width: 0.05, height: 0.0499}
  - xyz: [0.2151, -0.0185, 0.0244]
    rpy: [0.0, 0.0, 0.9014]
    id: object_14
    shape: box
    size: [0.0488, 0.0492, 0.0489]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0492, width: 0.0488, height: 0.0489}
  - xyz: [0.2001, -0.0001, -0.02]
    id: table
    shape: box
    size: [1.3219, 1.8207, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7001, -0.0001, -0.024]
    id: table_unseen
    shape: box
    size: [2.3219, 3.8207, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.3766, -0.1688, 0.0795]
  rpy: [-3.1416, 0.0, 1.0472]
  arm: right
  gripper: open
  objects:
  - xyz: [0.4827, 0.5183, 0.0261]
    id: object_16
    shape: cylinder
    radius: 0.0545
    height: 0.0523
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.109, width: 0.109, height: 0.0523, radius: 0.0545}
  - xyz: [0.3765, -0.1689, 0.0237]
    id: object_7
    shape: cylinder
    radius: 0.0525
    height: 0.0475
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.105, width: 0.105, height: 0.0475, radius: 0.0525}
  - xyz: [0.3767, -0.1689, 0.0744]
    rpy: [0.0, 0.0, 1.0482]
    id: object_6
    shape: box
    size: [0.05, 0.05, 0.0499]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.05, width: 0.05, height: 0.0499}
  - xyz: [0.2151, -0.0185, 0.0244]
    rpy: [0.0, 0.0, 0.9014]
    id: object_14
    shape: box
    size: [0.0488, 0.0492, 0.0489]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0492, width: 0.0488, height: 0.0489}
  - xyz: [0.2001, -0.0001, -0.02]
    id: table
    shape: box
    size: [1.3219, 1.8207, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7001, -0.0001, -0.024]
    id: table_unseen
    shape: box
    size: [2.3219, 3.8207, 0.04]
    fixed: true
    support: false
    clearable: false
