"""Money: wallets, the ledger, and the leaders of past seasons."""
