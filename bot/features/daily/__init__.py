"""The daily deal: one Solitaire deck for everyone."""
