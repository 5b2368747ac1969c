# A lid lies on the cube and a can stands on its goal. No goal names either; both are moved away.
cell: ../cells/dual_panda.yaml
objects:
  - {id: table, shape: box, size: [1.4, 1.6, 0.05], xyz: [0, 0, -0.025], fixed: true}
  - {id: stand, shape: cylinder, radius: 0.035, height: 0.02, xyz: [-0.25, 0.2, 0.01], fixed: true, attributes: {color: red}}
  - {id: can, shape: cylinder, radius: 0.03, height: 0.08, xyz: [-0.25, 0.2, 0.06], attributes: {color: blue}}
  - {id: cube, shape: box, size: [0.05, 0.05, 0.05], xyz: [0.3, 0.25, 0.025], attributes: {color: red}}
  - {id: lid, shape: box, size: [0.08, 0.06, 0.025], xyz: [0.3, 0.25, 0.0625], attributes: {color: yellow}}
goals:
  - {place: cube, onto: stand}
