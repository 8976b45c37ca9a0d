"""Money: economies, wallets, the ledger, rebuys and seasons."""
