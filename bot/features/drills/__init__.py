"""Practice on one position at a time."""
