version: 1
description: Line up three cans of one colour on the tray, each 2.5 cm taller than the last.
slots:
  part_1: {shape: cylinder}
  place: {shape: box, fixed: false}
  part_2: {shape: cylinder}
  part_3: {shape: cylinder}
equal:
- {part_1: color, part_2: color, part_3: color}
linear:
- y: [part_2, height]
  x: [part_1, height]
  offset: 0.02494
  tolerance: 0.0043
- y: [part_3, height]
  x: [part_2, height]
  offset: 0.02502
  tolerance: 0.0043
steps:
- grasp: part_1
  arm: left
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0198]
- release: part_1
  arm: left
  reference: place
  axes: long
  xyz: [-0.085, 0.0, 0.0]
  tolerance:
    rpy: [0.0, 0.0, 3.1416]
- grasp: part_2
  arm: left
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0198]
- release: part_2
  arm: left
  reference: place
  axes: long
  tolerance:
    rpy: [0.0, 0.0, 3.1416]
- grasp: part_3
  arm: left
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0198]
- release: part_3
  arm: left
  reference: place
  axes: long
  xyz: [0.0847, 0.0, 0.0]
  tolerance:
    rpy: [0.0, 0.0, 3.1416]
