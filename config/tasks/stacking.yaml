version: 1
description: Put the cube on the stand of its own colour.
slots:
  part: {shape: box}
  place: {shape: cylinder}
equal:
- {part: color, place: color}
steps:
- grasp: part
  arm: left
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0199]
- release: part
  arm: left
  reference: place
  axes: world
  tolerance:
    rpy: [3.1416, 3.1416, 3.1416]
