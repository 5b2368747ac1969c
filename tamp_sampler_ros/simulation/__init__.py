"""Simulated cells: a MuJoCo world with its camera, and layouts and scores for any simulator."""
