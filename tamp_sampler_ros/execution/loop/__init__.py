"""What the closed loop does during one request."""
