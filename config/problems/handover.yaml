# No surface is in reach of both arms, so the bar must change hands.
cell: ../cells/dual_panda.yaml
objects:
  - {id: left_table, shape: box, size: [1.2, 0.6, 0.05], xyz: [0, 0.85, -0.025], fixed: true}
  - {id: right_table, shape: box, size: [1.2, 0.6, 0.05], xyz: [0, -0.85, -0.025], fixed: true}
  - {id: post, shape: cylinder, radius: 0.04, height: 0.3, xyz: [-0.4, 0.7, 0.15], fixed: true}
  - {id: mat, shape: box, size: [0.2, 0.2, 0.002], xyz: [-0.42, -0.8, 0.001], fixed: true, attributes: {color: green}}
  - {id: bar, shape: box, size: [0.18, 0.04, 0.04], xyz: [0.42, 0.8, 0.02], rpy: [0, 0, 0.5], attributes: {color: red}}
goals:
  - {place: bar, onto: mat}
