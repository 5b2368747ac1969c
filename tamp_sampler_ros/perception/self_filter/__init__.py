"""The robots as the camera sees them."""
