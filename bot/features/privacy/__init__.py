"""Exporting, hiding and deleting a player's data."""
