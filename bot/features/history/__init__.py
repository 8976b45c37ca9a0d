"""Past games, their reviews, and the ledger."""
