# Two Franka Pandas on planar bases. Neither base can cross the line y = 0.
version: 1
robots:
  - &panda
    urdf: package://example-robot-data/robots/panda_description/urdf/panda.urdf
    srdf: package://example-robot-data/robots/panda_description/srdf/panda.srdf
    prefix: left_
    xyz: [0, 0.6, 0]
    rpy: [0, 0, -1.5708]
    mobile: {x: [-1.2, 1.2], y: [-0.25, 0.9]}
  - <<: *panda
    prefix: right_
    xyz: [0, -0.6, 0]
    rpy: [0, 0, 1.5708]
    mobile: {x: [-1.2, 1.2], y: [-0.9, 0.25]}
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
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: left_column, shape: cylinder, radius: 0.22, height: 0.36, xyz: [0, 0.6, 0.1]}
  - {id: left_overhead, shape: box, size: [1.56, 1.28, 0.78], xyz: [-0.02, 0.44, 0.67]}
  - {id: right_column, shape: cylinder, radius: 0.22, height: 0.36, xyz: [0, -0.6, 0.1]}
  - {id: right_overhead, shape: box, size: [1.56, 1.28, 0.78], xyz: [-0.02, -0.44, 0.67]}
