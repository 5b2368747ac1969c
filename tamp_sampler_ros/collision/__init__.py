"""The compiled collision model, its margins, and the continuous check."""
