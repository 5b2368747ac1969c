version: 1
cell: cell_v1.yaml
objects:
  - {id: table, shape: box, size: [0.3, 0.3, 0.05], xyz: [0.3, 0.2, 0.275], fixed: true, support: true}
  - {id: cube, shape: box, size: [0.04, 0.04, 0.04], xyz: [0.25, 0.2, 0.32], attributes: {color: red}}
start: {left_panda_joint1: 0.4}
goals:
  - {place: cube, at: {xyz: [0.3, 0.25, 0.32]}}
