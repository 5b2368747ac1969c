version: 1
description: Put each thing into the tray of its colour.
several: repeat
slots:
  part:
    length: {max: 0.22}
  place:
    shape: container
    height: {min: 0.02, max: 0.051}
equal:
- {part: color, place: color}
steps:
- grasp: part
  arm: right
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0199]
- release: part
  arm: right
  reference: place
  axes: long
  xyz: [0.0, 0.001, 0.0]
  tolerance:
    xyz: [0.096, 0.052, 0.0]
    rpy: [0.0, 0.0, 3.1416]
