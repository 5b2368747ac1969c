# In MoveIt's format. These are cautious example values, not the maker's.
joint_limits:
  shoulder_pan_joint: &large
    has_velocity_limits: true
    max_velocity: 1.5
    has_acceleration_limits: true
    max_acceleration: 3
    has_jerk_limits: true
    max_jerk: 30
  shoulder_lift_joint: *large
  elbow_joint:
    <<: *large
    min_position: 0
    max_position: 2.8
