"""A server's card room: its channel and language, its announcements and its prize."""
