"""Samplers, which propose seeds for the keyframe solver."""
