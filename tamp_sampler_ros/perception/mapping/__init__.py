"""Occupied and occluded space that is no object."""
