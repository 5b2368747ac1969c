"""Shapes, poses, distances, and the world model."""
