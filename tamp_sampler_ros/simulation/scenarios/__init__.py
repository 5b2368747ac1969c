"""Worlds to simulate, and disturbances to them."""
