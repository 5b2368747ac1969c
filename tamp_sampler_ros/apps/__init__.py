"""Programs for people: the command line, the demos and the viewer."""
