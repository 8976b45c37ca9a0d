"""Leaderboards: what one is, how it is read, and how it is rebuilt."""
