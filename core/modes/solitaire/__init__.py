"""Blackjack Solitaire. Other modes that are played on its board are played through here too."""

from core.modes.solitaire.use_cases import Layout, deal, give_up, hint, layout, look, place

__all__ = ["Layout", "deal", "give_up", "hint", "layout", "look", "place"]
