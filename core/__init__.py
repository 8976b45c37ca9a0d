"""The games, their storage and their use cases. Nothing here knows of Discord."""
