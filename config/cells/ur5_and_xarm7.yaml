# Two different arms, of six and seven joints, that face each other across 1.2 m.
version: 1
robots:
  - urdf: parts/arm_with_gripper.urdf.xacro
    joint_limits: parts/ur5_joint_limits.yaml
    prefix: ur5_
    xyz: [0, 0.6, 0]
    rpy: [0, 0, -1.5708]
  - urdf: parts/arm_with_gripper.urdf.xacro
    xacro_args: {arm: xarm_description/urdf/xarm7.urdf, flange: link_eef}
    srdf: package://example-robot-data/robots/xarm_description/srdf/xarm7.srdf
    prefix: xarm_
    xyz: [0, -0.6, 0]
    rpy: [0, 0, 1.5708]
arms:
  ur5:
    tcp: ur5_tcp
    approach: -y
    closing: x
    gripper: {joint: ur5_finger_joint, open: 0.04, closed: 0}
  xarm:
    tcp: xarm_tcp
    approach: -y
    closing: x
    gripper: {joint: xarm_finger_joint, open: 0.04, closed: 0}
max_acceleration: 4
home:
  {ur5_shoulder_lift_joint: -1.9, ur5_elbow_joint: 1.9, ur5_wrist_1_joint: -1.571, ur5_wrist_2_joint: -1.571,
   xarm_joint2: -0.5, xarm_joint4: 0.9, xarm_joint6: 1.4}
