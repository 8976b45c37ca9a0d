"""Blackjack Solitaire: the rules and the coach."""

from core.solitaire.coach.advice import Advice, advise, best_slot, coach_score
from core.solitaire.coach.reviewing import Placement, SolitaireReview, review
from core.solitaire.game import BlackjackSolitaire, SolitaireView
from core.solitaire.rivals import Rival
from core.solitaire.scoring import score

__all__ = [
    "Advice",
    "BlackjackSolitaire",
    "Placement",
    "Rival",
    "SolitaireReview",
    "SolitaireView",
    "advise",
    "best_slot",
    "coach_score",
    "review",
    "score",
]
