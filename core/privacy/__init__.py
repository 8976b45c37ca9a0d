"""A player's say over their data: hiding, exporting and deleting it."""
