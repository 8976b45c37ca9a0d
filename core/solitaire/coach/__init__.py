"""The Solitaire coach. Start with `advice` and `reviewing`."""
