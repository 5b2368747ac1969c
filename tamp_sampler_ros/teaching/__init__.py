"""From demonstrations to a task, and from a task and a scene to end-effector poses."""
