"""Join patches of surface into objects, as a small network judges their borders."""
