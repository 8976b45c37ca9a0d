"""The review of a finished game: its luck, and its mistakes one by one."""
