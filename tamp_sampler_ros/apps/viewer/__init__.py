"""Plans and failures, shown in a browser."""
