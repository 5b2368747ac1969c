# PAL's TIAGo Pro: a shared torso, no SRDF, and linkage grippers that close as their joint rises.
version: 1
robots:
  - urdf: parts/tiago_pro.urdf.xacro
arms:
  left:
    tcp: left_tcp
    approach: z
    closing: y
    gripper: {joint: gripper_left_finger_joint, open: 0, closed: 0.8}
  right:
    tcp: right_tcp
    approach: z
    closing: y
    gripper: {joint: gripper_right_finger_joint, open: 0, closed: 0.8}
max_acceleration: 3
home:
  {torso_lift_joint: 0.275,
   arm_left_1_joint: 0.86, arm_left_2_joint: 1.0, arm_left_3_joint: -1.85, arm_left_4_joint: -2.07,
   arm_left_5_joint: -1.06, arm_left_6_joint: -1.75, arm_left_7_joint: -1.36,
   arm_right_1_joint: -0.86, arm_right_2_joint: 1.0, arm_right_3_joint: 1.85, arm_right_4_joint: -2.07,
   arm_right_5_joint: 1.06, arm_right_6_joint: -1.75, arm_right_7_joint: 1.36}
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: left_column, shape: cylinder, radius: 0.37, height: 0.28, xyz: [0.21, 0.21, 0.8]}
  - {id: left_home, shape: box, size: [0.82, 0.74, 0.28], xyz: [0.19, 0.15, 0.8]}
  - {id: left_overhead, shape: box, size: [1.64, 1.74, 0.94], xyz: [0.36, 0.31, 1.39]}
  - {id: right_column, shape: cylinder, radius: 0.37, height: 0.28, xyz: [0.21, -0.21, 0.8]}
  - {id: right_home, shape: box, size: [0.82, 0.74, 0.28], xyz: [0.19, -0.15, 0.8]}
  - {id: right_overhead, shape: box, size: [1.64, 1.74, 0.94], xyz: [0.36, -0.31, 1.39]}
