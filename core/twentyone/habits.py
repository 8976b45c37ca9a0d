"""Mistakes sorted into habits, so that a player can be told which one costs the most."""

from enum import StrEnum, auto

from core.cards import Hand
from core.twentyone.game import Move
from core.twentyone.holes import hole_cards


class Habit(StrEnum):
    HITS_AGAINST_LIKELY_BUST = auto()
    HITS_GOOD_HAND = auto()
    HOLDS_SAFE_HAND = auto()  # a soft hand, or 11 or less
    HOLDS_HIGH_HAND = auto()
    HOLDS_LOW_AFTER_DRAW = auto()
    HOLDS_LOW_WITHOUT_DRAW = auto()


def habit(face_up: Hand, hand: Hand, mistake: Move) -> Habit:
    """The habit that a wrong move belongs to."""
    if mistake == Move.HIT:
        bust = sum(group.chance for group in hole_cards(face_up, hand) if group.is_bust)
        return Habit.HITS_AGAINST_LIKELY_BUST if 2 * bust > 1 else Habit.HITS_GOOD_HAND
    if sum(card.points for card in hand) <= 11:
        return Habit.HOLDS_SAFE_HAND
    if hand.tally >= 17:
        return Habit.HOLDS_HIGH_HAND
    return Habit.HOLDS_LOW_AFTER_DRAW if len(face_up) > 1 else Habit.HOLDS_LOW_WITHOUT_DRAW
