"""Tables, transactions and the ledger. Internal."""
