"""What players can look back on: their games, their shuffles and their record."""
