"""State in, message out. No I/O, and nothing here can see a hole card or the deck."""
