"""What a server decides for itself: its settings, its bans, and the record of who decided."""
