"""Blackjack Solitaire. The names in `__all__` are offered; the submodules are internal."""

from core.solitaire.game import BlackjackSolitaire, SolitaireView
from core.solitaire.scoring import score

__all__ = ["BlackjackSolitaire", "SolitaireView", "score"]
