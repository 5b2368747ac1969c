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
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: left_column, shape: cylinder, radius: 0.16, height: 0.22, xyz: [0.06, 0.26, 0.17]}
  - {id: left_home, shape: box, size: [0.26, 0.26, 0.24], xyz: [0.57, 0.19, 0.16]}
  - {id: left_overhead, shape: box, size: [1.6, 1.92, 1.04], xyz: [0.24, 0.24, 0.8]}
  - {id: right_column, shape: cylinder, radius: 0.16, height: 0.22, xyz: [0.06, -0.26, 0.17]}
  - {id: right_home, shape: box, size: [0.26, 0.26, 0.24], xyz: [0.57, -0.19, 0.16]}
  - {id: right_overhead, shape: box, size: [1.6, 1.92, 1.04], xyz: [0.24, -0.24, 0.8]}
