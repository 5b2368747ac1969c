# Two things go into an open bin, past a lamp and a heap that is given as a height map.
cell: ../cells/dual_panda.yaml
objects:
  - {id: table, shape: box, size: [1.4, 1.6, 0.05], xyz: [0, 0, -0.025], fixed: true}
  - {id: bin, shape: container, size: [0.3, 0.26, 0.06], wall: 0.006, xyz: [0, 0, 0.03], fixed: true, attributes: {color: brown}}
  - {id: lamp, shape: sphere, radius: 0.06, xyz: [0.25, 0.1, 0.3]}
  - {id: heap, shape: heightmap, resolution: 0.04, heights: [[0.04, 0.1, 0.05], [0.08, 0.16, 0]], xyz: [-0.28, -0.1, 0]}
  - {id: cube, shape: box, size: [0.045, 0.045, 0.045], xyz: [0.4, 0.35, 0.0225], attributes: {color: green}}
  - {id: can, shape: cylinder, radius: 0.025, height: 0.1, xyz: [-0.4, -0.35, 0.05], attributes: {color: orange}}
goals:
  - {place: cube, into: bin}
  - {place: can, into: bin}
