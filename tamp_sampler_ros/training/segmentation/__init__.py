"""Training the network that joins patches of a depth image into objects."""
