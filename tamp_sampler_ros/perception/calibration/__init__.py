"""The camera's pose: refining it, and monitoring it."""
