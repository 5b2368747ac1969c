# One six-joint arm from xacro, with no SRDF, with MoveIt's joint limits, and with a fixed table.
version: 1
robots:
  - urdf: parts/arm_with_gripper.urdf.xacro
    joint_limits: parts/ur5_joint_limits.yaml
arms:
  arm:
    tcp: tcp
    approach: -y
    closing: x
    gripper: {joint: finger_joint, open: 0.04, closed: 0}
max_acceleration: 5
max_jerk: 60
home: {shoulder_lift_joint: -1.7, elbow_joint: 1.7, wrist_1_joint: -1.571, wrist_2_joint: -1.571}
fixtures:
  - {id: table, shape: box, size: [1.2, 1.4, 0.05], xyz: [0.35, 0, -0.025]}
keep_out:
  - {id: operator, shape: box, size: [0.5, 0.5, 1], xyz: [0.3, -0.95, 0.5]}
workspace: {min: [-0.6, -0.9, -0.05], max: [1, 0.9, 1.1]}
