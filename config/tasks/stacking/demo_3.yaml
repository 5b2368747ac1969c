version: 1
keyframes:
- xyz: [0.419, 0.5047, 0.029]
  rpy: [-3.1416, 0.0, -0.9215]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.5681, 0.3699, 0.0144]
    id: object_15
    shape: cylinder
    radius: 0.0524
    height: 0.0287
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1049, width: 0.1049, height: 0.0287, radius: 0.0524}
  - xyz: [0.3944, 0.2746, 0.0149]
    id: object_2
    shape: cylinder
    radius: 0.0433
    height: 0.0298
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0866, width: 0.0866, height: 0.0298, radius: 0.0433}
  - xyz: [0.3706, -0.3723, 0.025]
    rpy: [0.0, 0.0, 0.0212]
    id: object_4
    shape: box
    size: [0.0512, 0.05, 0.05]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0512, width: 0.05, height: 0.05}
  - xyz: [0.4191, 0.5049, 0.0244]
    rpy: [0.0, 0.0, 0.6476]
    id: object_6
    shape: box
    size: [0.0488, 0.0493, 0.0488]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0493, width: 0.0488, height: 0.0488}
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
- xyz: [0.3953, 0.2752, 0.2329]
  rpy: [3.1416, 0.0001, -1.0472]
  arm: left
  gripper: closed
  objects:
  - xyz: [0.5681, 0.3699, 0.0144]
    id: object_15
    shape: cylinder
    radius: 0.0524
    height: 0.0287
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1049, width: 0.1049, height: 0.0287, radius: 0.0524}
  - xyz: [0.3944, 0.2746, 0.0149]
    id: object_2
    shape: cylinder
    radius: 0.0433
    height: 0.0298
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0866, width: 0.0866, height: 0.0298, radius: 0.0433}
  - xyz: [0.3706, -0.3723, 0.025]
    rpy: [0.0, 0.0, 0.0212]
    id: object_4
    shape: box
    size: [0.0512, 0.05, 0.05]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0512, width: 0.05, height: 0.05}
  - xyz: [0.3954, 0.2755, 0.2283]
    rpy: [0.0001, 0.0, 0.5219]
    id: object_6
    shape: box
    size: [0.0488, 0.0493, 0.0488]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0493, width: 0.0488, height: 0.0488}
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
- xyz: [0.3942, 0.2746, 0.0609]
  rpy: [3.1416, 0.0, -1.0472]
  arm: left
  gripper: open
  objects:
  - xyz: [0.5681, 0.3699, 0.0144]
    id: object_15
    shape: cylinder
    radius: 0.0524
    height: 0.0287
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1049, width: 0.1049, height: 0.0287, radius: 0.0524}
  - xyz: [0.3944, 0.2746, 0.0149]
    id: object_2
    shape: cylinder
    radius: 0.0433
    height: 0.0298
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0866, width: 0.0866, height: 0.0298, radius: 0.0433}
  - xyz: [0.3706, -0.3723, 0.025]
    rpy: [0.0, 0.0, 0.0212]
    id: object_4
    shape: box
    size: [0.0512, 0.05, 0.05]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0512, width: 0.05, height: 0.05}
  - xyz: [0.3944, 0.2748, 0.0563]
    rpy: [0.0, 0.0, 0.5219]
    id: object_6
    shape: box
    size: [0.0488, 0.0493, 0.0488]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0493, width: 0.0488, height: 0.0488}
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
- xyz: [0.3919, 0.278, 0.2288]
  rpy: [3.1416, 0.0, -1.0472]
  arm: left
  gripper: open
  objects:
  - xyz: [0.5681, 0.3699, 0.0144]
    id: object_15
    shape: cylinder
    radius: 0.0524
    height: 0.0287
    clearable: false
    attributes: {shape: cylinder, color: red, length: 0.1049, width: 0.1049, height: 0.0287, radius: 0.0524}
  - xyz: [0.3944, 0.2746, 0.0149]
    id: object_2
    shape: cylinder
    radius: 0.0433
    height: 0.0298
    clearable: false
    attributes: {shape: cylinder, color: yellow, length: 0.0866, width: 0.0866, height: 0.0298, radius: 0.0433}
  - xyz: [0.3706, -0.3723, 0.025]
    rpy: [0.0, 0.0, 0.0212]
    id: object_4
    shape: box
    size: [0.0512, 0.05, 0.05]
    clearable: false
    attributes: {shape: box, color: green, length: 0.0512, width: 0.05, height: 0.05}
  - xyz: [0.3963, 0.2719, 0.0541]
    rpy: [0.0, 0.0, 0.5249]
    id: object_6
    shape: box
    size: [0.0482, 0.0431, 0.0485]
    clearable: false
    attributes: {shape: box, color: yellow, length: 0.0493, width: 0.0488, height: 0.0488}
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
