version: 1
max_range: 2.5
robot_margin: 0.015
