"""Mistakes sorted into habits, so that a player can be told which one costs the most."""

from enum import StrEnum, auto

from core.cards import Hand
from core.twentyone.game import Move
from core.twentyone.holes import hole_cards
from core.twentyone.review import Decision


class Habit(StrEnum):
    """The values may be stored, so they must not change."""

    HITS_AGAINST_LIKELY_BUST = auto()
    """As in "You hit when the dealer has probably bust." """
    HITS_GOOD_HAND = auto()
    """As in "You hit a hand that is already good enough." """
    HOLDS_SAFE_HAND = auto()
    """A soft hand, or 11 or less: "You hold when another card cannot bust you." """
    HOLDS_HIGH_HAND = auto()
    """As in "You hold a hard 17 or more when the dealer's cards call for a hit." """
    HOLDS_LOW_AFTER_DRAW = auto()
    """As in "You hold a hard 12 to 16 when the dealer has drawn." """
    HOLDS_LOW_WITHOUT_DRAW = auto()
    """As in "You hold a hard 12 to 16 when the dealer held on two cards." """


def habit(face_up: Hand, decision: Decision) -> Habit | None:
    """The habit that a mistake belongs to, or None for a best move."""
    if decision.was_best:
        return None
    hand = decision.hand
    if decision.move == Move.HIT:
        bust = sum(group.chance for group in hole_cards(face_up, hand) if group.is_bust)
        return Habit.HITS_AGAINST_LIKELY_BUST if 2 * bust > 1 else Habit.HITS_GOOD_HAND
    if sum(card.points for card in hand) <= 11:
        return Habit.HOLDS_SAFE_HAND
    if hand.tally >= 17:
        return Habit.HOLDS_HIGH_HAND
    return Habit.HOLDS_LOW_AFTER_DRAW if len(face_up) > 1 else Habit.HOLDS_LOW_WITHOUT_DRAW
