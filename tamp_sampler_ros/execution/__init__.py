"""Running plans under supervision, and the closed loop around them."""
