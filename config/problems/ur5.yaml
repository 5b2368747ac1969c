# The table is a fixture of the cell.
cell: ../cells/ur5.yaml
objects:
  - {id: wall, shape: box, size: [0.3, 0.02, 0.15], xyz: [0.5, 0, 0.075], fixed: true}
  - {id: stand, shape: cylinder, radius: 0.06, height: 0.03, xyz: [0.45, -0.3, 0.015], fixed: true}
  - {id: cube, shape: box, size: [0.05, 0.05, 0.05], xyz: [0.5, 0.3, 0.025], rpy: [0, 0, 0.4], attributes: {color: red}}
goals:
  - {place: cube, onto: stand}
