# Willow Garage's PR2: a torso that lifts both arms, continuous joints, and fingers that swing.
version: 1
robots:
  - urdf: package://example-robot-data/robots/pr2_description/urdf/pr2.urdf
    srdf: package://example-robot-data/robots/pr2_description/srdf/pr2.srdf
arms:
  left:
    tcp: l_gripper_tool_frame
    approach: x
    closing: y
    gripper: {joint: l_gripper_l_finger_joint, open: 0.548, closed: 0}
  right:
    tcp: r_gripper_tool_frame
    approach: x
    closing: y
    gripper: {joint: r_gripper_l_finger_joint, open: 0.548, closed: 0}
max_acceleration: 3
home:
  {torso_lift_joint: 0.2,
   l_shoulder_pan_joint: 1.1, l_upper_arm_roll_joint: 1.571, l_elbow_flex_joint: -1.6,
   l_forearm_roll_joint: 1.571, l_wrist_flex_joint: -1.2,
   r_shoulder_pan_joint: -1.1, r_upper_arm_roll_joint: -1.571, r_elbow_flex_joint: -1.6,
   r_forearm_roll_joint: -1.571, r_wrist_flex_joint: -1.2}
