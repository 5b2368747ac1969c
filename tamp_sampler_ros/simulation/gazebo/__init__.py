"""A cell and a scene in Gazebo Harmonic, with only the systems that Gazebo ships."""
