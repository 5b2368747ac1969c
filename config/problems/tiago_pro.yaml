# Each arm has something to put on the tray.
cell: ../cells/tiago_pro.yaml
objects:
  - {id: table, shape: box, size: [0.5, 1.4, 0.04], xyz: [0.65, 0, 0.63], fixed: true}
  - {id: tray, shape: box, size: [0.2, 0.3, 0.01], xyz: [0.55, 0, 0.655], fixed: true, attributes: {color: brown}}
  - {id: cube, shape: box, size: [0.05, 0.05, 0.06], xyz: [0.52, 0.42, 0.68], rpy: [0, 0, 0.4], attributes: {color: red}}
  - {id: can, shape: cylinder, radius: 0.025, height: 0.12, xyz: [0.55, -0.4, 0.71], attributes: {color: blue}}
goals:
  - {place: cube, onto: tray}
  - {place: can, onto: tray}
