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
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: left_column, shape: cylinder, radius: 0.34, height: 0.56, xyz: [-0.05, 0.19, 0.7]}
  - {id: left_home, shape: box, size: [1.02, 1.06, 0.56], xyz: [0.11, 0.25, 0.7]}
  - {id: left_overhead, shape: box, size: [1.48, 1.7, 0.88], xyz: [0.12, 0.25, 1.4]}
  - {id: right_column, shape: cylinder, radius: 0.34, height: 0.56, xyz: [-0.05, -0.19, 0.7]}
  - {id: right_home, shape: box, size: [1.02, 1.06, 0.56], xyz: [0.11, -0.25, 0.7]}
  - {id: right_overhead, shape: box, size: [1.48, 1.7, 0.88], xyz: [0.12, -0.25, 1.4]}
