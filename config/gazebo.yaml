# The nodes' parameters in Gazebo. Waits that count real time are long, since Gazebo may be slow.
/**/perception:
  # The camera's pose is exact. Fitting collision meshes to the visual ones would shift it by 5 mm.
  ros__parameters: {max_age: 10.0, max_correction: 0.0}
/**/reproduction:
  ros__parameters: {max_age: 10.0}
/**/planner:
  ros__parameters:
    clock_patience: 60.0
    look_timeout: 60.0
    plan_timeout: 60.0
    start_delay: 0.2
    stale_after: 0.5
    remember: false
/**/watchdog:
  ros__parameters: {clock_patience: 60.0, patience: 5.0, start_delay: 0.2, stale_after: 0.5}
