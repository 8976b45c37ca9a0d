"""The Game of 21, played alone."""
