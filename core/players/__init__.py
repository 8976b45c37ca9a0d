"""People: their accounts, history, profile, export and deletion."""
