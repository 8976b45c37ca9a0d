"""The bankroll, rebuys, and choosing a wager."""
