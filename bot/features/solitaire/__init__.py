"""Blackjack Solitaire."""
