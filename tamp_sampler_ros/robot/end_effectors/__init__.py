"""What arms hold things with."""
