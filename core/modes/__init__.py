"""The ways to play: their contract, the steps that they share, and a folder for each."""
