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
