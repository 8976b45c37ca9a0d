"""Duels, and the rating that they move."""
