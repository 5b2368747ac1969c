# One Franka Panda whose only camera is on its wrist. It must look before it leaves `free_space`.
version: 1
robots:
  - urdf: package://example-robot-data/robots/panda_description/urdf/panda.urdf
    srdf: package://example-robot-data/robots/panda_description/srdf/panda.srdf
arms:
  arm:
    tcp: panda_hand_tcp
    approach: z
    closing: y
    gripper: {joint: panda_finger_joint1, open: 0.04, closed: 0}
    payload: 3
max_acceleration: 5
home: {panda_joint2: -0.785, panda_joint4: -2.356, panda_joint6: 1.571, panda_joint7: 0.785}
cameras:
  wrist:
    parent: panda_hand
    xyz: [0.06, 0, 0.025]
    rpy: [-0.2, 0, 1.5708]
    optics: {fov: 1.3}
    range: [0.07, 2]
    body:
      - {id: housing, shape: box, size: [0.05, 0.042, 0.024], xyz: [0.056, 0, 0.008]}
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: arm_column, shape: cylinder, radius: 0.19, height: 0.2, xyz: [0, 0, 0.18]}
  - {id: arm_overhead, shape: cylinder, radius: 0.48, height: 0.82, xyz: [0, 0, 0.69]}
