"""The nodes. Each converts messages and calls the core."""
