"""Plain values and their files: poses, scenes, goals, cells, plans and camera frames."""
