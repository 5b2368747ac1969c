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
# Arms enter this space although no camera has seen it. Check that nothing ever stands in it.
free_space:
  - {id: arm_column, shape: cylinder, radius: 0.27, height: 0.32, xyz: [0, 0, 0.12]}
  - {id: arm_home, shape: box, size: [0.16, 0.24, 0.06], xyz: [0.44, 0.1, 0.25]}
  - {id: arm_overhead, shape: box, size: [1.42, 1.72, 0.62], xyz: [0.17, 0.02, 0.59]}
