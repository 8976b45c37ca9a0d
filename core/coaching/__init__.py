"""Hints, reviews, grading and drills, for whichever mode offers them."""
