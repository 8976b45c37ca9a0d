"""The Game of 21 for up to seven players against one dealer."""
