"""The `twentyone` command."""
