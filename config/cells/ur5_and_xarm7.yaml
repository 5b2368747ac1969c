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
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: ur5_column, shape: cylinder, radius: 0.27, height: 0.32, xyz: [0, 0.6, 0.12]}
  - {id: ur5_home, shape: box, size: [0.26, 0.18, 0.08], xyz: [0.11, 0.25, 0.24]}
  - {id: ur5_overhead, shape: box, size: [1.72, 1.42, 0.62], xyz: [0.02, 0.43, 0.59]}
  - {id: xarm_column, shape: cylinder, radius: 0.2, height: 0.2, xyz: [0, -0.6, 0.18]}
  - {id: xarm_home, shape: box, size: [0.16, 0.24, 0.02], xyz: [0, -0.26, 0.27]}
  - {id: xarm_overhead, shape: box, size: [1.48, 1.22, 0.68], xyz: [-0.02, -0.45, 0.62]}
