version: 1
description: Every key of a task file.
several: any
slots:
  mug: {kind: mug, height: {min: 0.04, max: 0.12}, pattern: {one_of: [vine, grid, moon]}}
  saucer: {kind: saucer}
  spoon: {kind: spoon}
spatial:
  - {slot: spoon, relation: next_to, to: saucer, gap: 0.06}
equal:
  - {mug: pattern, saucer: pattern}
linear:
  - {y: [saucer, radius], x: [mug, radius], slope: 2, offset: 0.015, tolerance: 0.03}
steps:
  - {hand: open, reference: mug, align: [centre, centre, high], xyz: [0, 0, 0.1]}
  - {grasp: mug, arm: left, align: [centre, centre, high], xyz: [0, 0, -0.02]}
  - {carry: mug, xyz: [0, 0, 0.3], tolerance: {xyz: [0.05, 0.05, 0.05]}}
  - {release: mug, reference: saucer, axes: world, rpy: [0, 0, 0], tolerance: {rpy: [0, 0, 3.1416]}}
