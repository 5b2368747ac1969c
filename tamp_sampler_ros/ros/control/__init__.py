"""Commands to controllers and grippers."""
