"""From goals to a checked plan: sequence, graph, keyframes, motion."""
