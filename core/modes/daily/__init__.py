"""One Solitaire deal for each UTC day, the same for everyone."""
