"""What a game is, and the steps that all games share."""
