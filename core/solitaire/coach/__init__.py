"""The Solitaire coach. `advice` and `reviewing` are the way in, and load NumPy on first use."""
