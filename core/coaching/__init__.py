"""Hints, reviews and grading, for whichever mode offers them."""
