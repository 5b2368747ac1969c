"""What things stand on and in: tables, the boards and walls of shelves, and bins."""
