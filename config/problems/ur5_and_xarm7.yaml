# A handover between two different robots.
cell: ../cells/ur5_and_xarm7.yaml
objects:
  - {id: left_table, shape: box, size: [1.2, 0.6, 0.05], xyz: [0, 0.85, -0.025], fixed: true}
  - {id: right_table, shape: box, size: [1.2, 0.6, 0.05], xyz: [0, -0.85, -0.025], fixed: true}
  - {id: mat, shape: box, size: [0.2, 0.2, 0.002], xyz: [-0.4, -0.75, 0.001], fixed: true, attributes: {color: green}}
  - {id: bar, shape: box, size: [0.18, 0.04, 0.04], xyz: [0.45, 0.8, 0.02], rpy: [0, 0, 0.5], attributes: {color: red}}
goals:
  - {place: bar, onto: mat}
