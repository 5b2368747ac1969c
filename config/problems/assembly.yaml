# Two bars are joined in the air to a T. The stem may meet either side of the head, and slide 2 cm.
cell: ../cells/dual_panda.yaml
objects:
  - {id: table, shape: box, size: [1.4, 1.6, 0.05], xyz: [0, 0, -0.025], fixed: true}
  - {id: head, shape: box, size: [0.2, 0.04, 0.04], xyz: [0.35, 0.3, 0.02], attributes: {color: red}}
  - {id: stem, shape: box, size: [0.16, 0.04, 0.04], xyz: [-0.3, -0.3, 0.02], rpy: [0, 0, 1], attributes: {color: blue}}
goals:
  - join: stem
    to: head
    at: {xyz: [0, 0.1, 0], rpy: [0, 0, 1.5708]}
    or_at: [{xyz: [0, -0.1, 0], rpy: [0, 0, -1.5708]}]
    tolerance: {xyz: [0.02, 0, 0]}
