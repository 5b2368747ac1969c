"""MoveIt as a validator and a motion planner."""
