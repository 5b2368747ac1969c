# The two Pandas of dual_panda.yaml, with a fixed camera that streams and a triggered one on the left wrist.
version: 1
robots:
  - &panda
    urdf: package://example-robot-data/robots/panda_description/urdf/panda.urdf
    srdf: package://example-robot-data/robots/panda_description/srdf/panda.srdf
    prefix: left_
    xyz: [0, 0.6, 0]
    rpy: [0, 0, -1.5708]
  - <<: *panda
    prefix: right_
    xyz: [0, -0.6, 0]
    rpy: [0, 0, 1.5708]
arms:
  left:
    tcp: left_panda_hand_tcp
    approach: z
    closing: y
    gripper: {joint: left_panda_finger_joint1, open: 0.04, closed: 0}
    payload: 3
  right:
    tcp: right_panda_hand_tcp
    approach: z
    closing: y
    gripper: {joint: right_panda_finger_joint1, open: 0.04, closed: 0}
    payload: 3
max_acceleration: 5
home:
  {left_panda_joint2: -0.785, left_panda_joint4: -2.356, left_panda_joint6: 1.571, left_panda_joint7: 0.785,
   right_panda_joint2: -0.785, right_panda_joint4: -2.356, right_panda_joint6: 1.571, right_panda_joint7: 0.785}
cameras:
  overhead:
    xyz: [1.15, 0, 0.95]
    rpy: [-2.4117, 0, 1.5708]
  wrist:
    parent: left_panda_hand
    xyz: [0.06, 0, 0.025]
    rpy: [-0.2, 0, 1.5708]
    trigger: wrist/capture
    optics: {fov: 1.3}
    range: [0.07, 2]
    body:
      - {id: housing, shape: box, size: [0.05, 0.042, 0.024], xyz: [0.056, 0, 0.008]}
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: left_column, shape: cylinder, radius: 0.2, height: 0.22, xyz: [0, 0.6, 0.19]}
  - {id: right_column, shape: cylinder, radius: 0.2, height: 0.22, xyz: [0, -0.6, 0.19]}
  - {id: overhead, shape: box, size: [1.16, 2.12, 0.78], xyz: [0.14, 0, 0.67]}
