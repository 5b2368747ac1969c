# Rethink Baxter: both arms are in one URDF, whose origin is at the torso, 0.92 m above the floor.
version: 1
robots:
  - urdf: package://example-robot-data/robots/baxter_description/urdf/baxter.urdf
    srdf: package://example-robot-data/robots/baxter_description/srdf/baxter_manipulation.srdf
arms:
  left:
    tcp: left_gripper
    approach: z
    closing: y
    gripper: {joint: l_gripper_l_finger_joint, open: 0.020833, closed: 0}
  right:
    tcp: right_gripper
    approach: z
    closing: y
    gripper: {joint: r_gripper_l_finger_joint, open: 0.020833, closed: 0}
max_acceleration: 4
home:  # the maker's "untucked" pose
  {left_s0: -0.08, left_s1: -1, left_e0: -1.19, left_e1: 1.94, left_w0: 0.67, left_w1: 1.03, left_w2: -0.5,
   right_s0: 0.08, right_s1: -1, right_e0: 1.19, right_e1: 1.94, right_w0: -0.67, right_w1: 1.03, right_w2: 0.5}
