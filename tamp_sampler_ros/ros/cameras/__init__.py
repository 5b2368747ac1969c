"""Cameras on ROS topics: their messages as frames, their triggers, and looks through them all."""
