"""What a host or a server's managers do: seasons, adjustments, calling a game off, and audits."""
