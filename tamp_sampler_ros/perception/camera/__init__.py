"""Frames, as files and as the later stages read them."""
