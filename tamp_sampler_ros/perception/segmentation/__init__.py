"""From a frame to one segment for each object."""
