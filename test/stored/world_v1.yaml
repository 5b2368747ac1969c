# A cube and its stand, both in the left arm's reach. `goals` only score the run.
version: 1
objects:
  - {id: table, shape: box, size: [1.3, 1.8, 0.05], xyz: [0.2, 0, -0.025], fixed: true}
  - {id: red_cube, shape: box, size: [0.048, 0.048, 0.048], xyz: [0.42, 0.42, 0.024], rpy: [0, 0, 0.4],
     attributes: {color: red}}
  - {id: red_stand, shape: cylinder, radius: 0.045, height: 0.06, xyz: [0.28, 0.15, 0.03],
     attributes: {color: red}}
camera: {eye: [1.15, 0, 0.95], target: [0.3, 0, 0]}
goals:
  - {place: red_cube, onto: red_stand}
