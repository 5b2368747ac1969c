version: 1
description: The plate that has a glass next to it gets the cup of its own colour.
slots:
  part:
    shape: cylinder
    height: {min: 0.032, max: 0.093}
  place:
    shape: cylinder
    height: {max: 0.032}
  cue:
    height: {min: 0.093}
    shape: cylinder
spatial:
- {slot: cue, relation: next_to, to: place}
equal:
- {part: color, place: color}
steps:
- grasp: part
  arm: right
  align: [centre, centre, high]
  xyz: [0.0, 0.0, -0.0198]
- release: part
  arm: right
  reference: place
  axes: world
  tolerance:
    rpy: [0.0, 0.0, 3.1416]
