"""Sending a move, following its measured progress, and stopping it on its path."""
