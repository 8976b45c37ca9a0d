"""Casino blackjack."""
