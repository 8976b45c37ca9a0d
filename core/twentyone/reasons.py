"""Why the best move is best, as data for others to put into words."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction

from core.twentyone.game import Move
from core.twentyone.solver import Odds

HIGH_RISK = Fraction(1, 4)


class Why(StrEnum):
    ALREADY_WON = auto()
    """Hold: "Whatever the hole card is, you have already won." """
    NO_DIFFERENCE = auto()
    """Either: "Both moves are worth the same here." """
    TOO_RISKY = auto()
    """Hold: "Another card busts you 62% of the time, more than it is worth." """
    GOOD_ENOUGH = auto()
    """Hold, though a bust is unlikely: "On average, another card makes this hand worse." """
    HOLDING_LOSES = auto()
    """Hit: "Whatever the hole card is, holding loses." """
    HOLDING_TIES = auto()
    """Hit: "Holding can only tie, and a win pays more than a loss costs." """
    CANNOT_BUST = auto()
    """Hit: "The next card cannot bust you, and it may help." """
    HOLDING_CANNOT_WIN = auto()
    """Hit: "Holding cannot win, so risk the 54% bust." """
    HOLDING_WINS_TOO_LITTLE = auto()
    """Hit: "Holding wins only 21% of the time, so risk the 69% bust." """


@dataclass(frozen=True, slots=True)
class Reason:
    why: Why
    bust: Fraction  # the chance that the next card busts
    holding_wins: Fraction


def reason(odds: Odds) -> Reason:
    return Reason(_why(odds), odds.bust, odds.hold.win)


def _why(odds: Odds) -> Why:
    if odds.hold.win == 1:
        return Why.ALREADY_WON
    if odds.cost(Move.HIT) == odds.cost(Move.HOLD):
        return Why.NO_DIFFERENCE
    if odds.best is Move.HOLD:
        return Why.TOO_RISKY if odds.bust >= HIGH_RISK else Why.GOOD_ENOUGH
    if odds.hold.lose == 1:
        return Why.HOLDING_LOSES
    if odds.hold.tie == 1:
        return Why.HOLDING_TIES
    if not odds.bust:
        return Why.CANNOT_BUST
    return Why.HOLDING_WINS_TOO_LITTLE if odds.hold.win else Why.HOLDING_CANNOT_WIN
