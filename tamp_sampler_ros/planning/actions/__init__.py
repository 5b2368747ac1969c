"""What a plan is made of, one module for each kind of action."""
