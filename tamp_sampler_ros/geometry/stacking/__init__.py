"""Objects that lie on each other: what covers what, heaps, and their balance."""
