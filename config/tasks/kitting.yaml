version: 1
description: Put three identical cubes into the tray.
several: any
slots:
  part_1: {shape: box}
  place: {shape: container}
  part_2: {shape: box}
  part_3: {shape: box}
equal:
- {part_1: color, part_2: color, part_3: color}
steps:
- grasp: part_1
  arm: left
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0201]
- release: part_1
  arm: left
  reference: place
  axes: long
  xyz: [-0.0849, 0.0, 0.0]
  rpy: [0.0, 0.0, -1.5708]
  symmetric: true
- grasp: part_2
  arm: left
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.02]
- release: part_2
  arm: left
  reference: place
  axes: long
  rpy: [0.0, 0.0, -1.5708]
  symmetric: true
- grasp: part_3
  arm: left
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0198]
- release: part_3
  arm: left
  reference: place
  axes: long
  xyz: [0.0848, 0.0, 0.0]
  rpy: [0.0, 0.0, -1.5708]
  symmetric: true
