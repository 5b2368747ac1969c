"""Timed and checked motion between keyframes."""
