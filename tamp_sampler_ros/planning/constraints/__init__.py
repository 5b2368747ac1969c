"""Constraint graphs of Task Space Regions, and their solver."""
