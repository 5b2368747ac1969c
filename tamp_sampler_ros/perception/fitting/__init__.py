"""From a segment to a shape."""
