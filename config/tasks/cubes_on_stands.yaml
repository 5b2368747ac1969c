version: 1
description: Put each cube on the stand of its own colour.
several: repeat
slots:
  cube: {shape: box, length: {max: 0.065}, width: {min: 0.03}, height: {min: 0.03, max: 0.065}}
  stand: {shape: cylinder, width: {min: 0.06}, height: {max: 0.08}}
equal:
  - {cube: color, stand: color}
steps:
  - grasp: cube
  - release: cube
    reference: stand
    tolerance: {rpy: [3.1416, 3.1416, 3.1416]}  # any face may end up on top
