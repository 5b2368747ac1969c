"""The robots of a cell: kinematics and collision geometry."""
