"""The search for an order of actions and for their keyframes."""
