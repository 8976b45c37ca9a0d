"""Casino blackjack: the rules and the coach."""

from core.blackjack.game import Blackjack, BlackjackView, Move, PlayerHand
from core.blackjack.reviews import BlackjackReview, Decision, review
from core.blackjack.solver import Odds, odds
from core.twentyone import Outcome

__all__ = [
    "Blackjack",
    "BlackjackReview",
    "BlackjackView",
    "Decision",
    "Move",
    "Odds",
    "Outcome",
    "PlayerHand",
    "odds",
    "review",
]
