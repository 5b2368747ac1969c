"""From camera frames to scenes, and from scenes to scene images."""
