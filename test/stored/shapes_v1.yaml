version: 1
objects:
  - {id: box, shape: box, size: [0.1, 0.2, 0.3], xyz: [0, 0, 0.15], rpy: [0, 0, 1], clearable: false}
  - {id: can, shape: cylinder, radius: 0.02, height: 0.1, xyz: [1, 0, 0.05], held_by: left}
  - {id: bin, shape: container, size: [0.3, 0.2, 0.1], wall: 0.005, xyz: [0, 1, 0.05], fixed: true}
  - {id: ball, shape: sphere, radius: 0.1, xyz: [1, 1, 1], attributes: {color: red, mass: 0.2}}
  - {id: jig, shape: mesh, mesh: jig.stl, scale: 0.001, xyz: [2, 0, 0]}
  - {id: shadow, shape: heightmap, resolution: 0.02, heights: [[0, 0.3], [0.3, 0.3]], xyz: [0, 0.2, 0], hidden_by: box}
  - {id: clutter, shape: points, resolution: 0.01, points: [[0, 0, 0], [0.01, 0, 0]], xyz: [2, 2, 0]}
