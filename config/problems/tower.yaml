# The goals are in no order; the planner works out which block comes first.
cell: ../cells/dual_panda.yaml
objects:
  - {id: table, shape: box, size: [1.4, 1.6, 0.05], xyz: [0, 0, -0.025], fixed: true}
  - {id: red, shape: box, size: [0.06, 0.06, 0.05], xyz: [0.3, 0.25, 0.025], attributes: {color: red}}
  - {id: yellow, shape: box, size: [0.055, 0.055, 0.05], xyz: [-0.3, -0.3, 0.025], attributes: {color: yellow}}
  - {id: green, shape: box, size: [0.05, 0.05, 0.05], xyz: [-0.35, 0.35, 0.025], rpy: [0, 0, 0.6], attributes: {color: green}}
  - {id: blue, shape: cylinder, radius: 0.02, height: 0.05, xyz: [0.35, -0.3, 0.025], attributes: {color: blue}}
goals:
  - {place: blue, onto: green}
  - {place: yellow, onto: red}
  - {place: green, onto: yellow}
  - {place: red, at: {xyz: [0, 0, 0.025]}}
