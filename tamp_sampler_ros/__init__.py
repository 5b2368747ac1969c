"""Task and motion planning for two-armed robots, taught by showing."""
