"""What is watched while the arms move."""
