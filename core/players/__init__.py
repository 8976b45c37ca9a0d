"""People: their accounts, and their money as they see it."""
