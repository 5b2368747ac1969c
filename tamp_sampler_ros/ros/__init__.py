"""Nodes, message conversion, and adapters for controllers and MoveIt. Only this imports ROS."""
