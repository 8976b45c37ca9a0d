"""The Game of 21 at a shared table."""
