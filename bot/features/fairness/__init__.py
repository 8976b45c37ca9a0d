"""Checking that the shuffles are fair."""
