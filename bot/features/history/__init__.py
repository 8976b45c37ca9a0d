"""Past games and the ledger."""
