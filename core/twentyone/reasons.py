"""What the coach can say of a move, as data for others to put into words.

What the dealer's play gives away, why the best move is best, and the habit behind a mistake.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from itertools import groupby

from core.cards import CARDS, Hand
from core.twentyone.game import DEALER_HOLDS_AT, Move, Outcome, compare
from core.twentyone.solver import Odds, possible_holes

MOST_GROUPS = 4
HIGH_RISK = Fraction(1, 4)

_ACE = 11


@dataclass(frozen=True, slots=True)
class HoleCards:
    """Hole cards with the same effect, as in "9-10: the dealer has 15-16 (83%)"."""

    values: tuple[int, ...]  # rising from 2, with 10 for a face card too, and 11 for an ace
    tallies: tuple[int, ...]  # what the dealer then has, rising
    chance: Fraction

    @property
    def is_bust(self) -> bool:
        return self.tallies[0] > 21

    @property
    def values_text(self) -> str:
        """Such as `4-6 A`, in any language."""
        numbers = _runs(value for value in self.values if value != _ACE)
        return " ".join([*numbers, "A"] if _ACE in self.values else numbers)

    @property
    def tallies_text(self) -> str:
        """Such as `12 15-17`, in any language."""
        return " ".join(_runs(self.tallies))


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


class Habit(StrEnum):
    HITS_AGAINST_LIKELY_BUST = auto()
    HITS_GOOD_HAND = auto()
    HOLDS_SAFE_HAND = auto()  # a soft hand, or 11 or less
    HOLDS_HIGH_HAND = auto()
    HOLDS_LOW_AFTER_DRAW = auto()
    HOLDS_LOW_WITHOUT_DRAW = auto()


def hole_cards(face_up: Hand, hand: Hand) -> tuple[HoleCards, ...]:
    """Every hole card that is still possible, in up to four groups, the dealer's lowest first.

    There is a group for each tally, and one for all busts. Where that makes too many, tallies
    share a group if holding does the same against them.
    """
    unseen = Counter(card.points for card in CARDS if card not in face_up and card not in hand)
    holes = [(points, tally) for points, tally in possible_holes(face_up) if unseen[points]]
    if not holes:
        raise ValueError("No hole card explains the dealer's play.")
    total = sum(unseen[points] for points, _ in holes)
    too_many = len({min(tally, 22) for _, tally in holes}) > MOST_GROUPS

    groups = defaultdict[int | Outcome, list[tuple[int, int]]](list)
    for points, tally in sorted(holes, key=lambda hole: hole[1]):
        key = compare(hand.tally, tally) if too_many and tally <= 21 else min(tally, 22)
        groups[key].append((points, tally))
    return tuple(
        HoleCards(
            values=tuple(sorted(_ACE if points == 1 else points for points, _ in group)),
            tallies=tuple(sorted({tally for _, tally in group})),
            chance=Fraction(sum(unseen[points] for points, _ in group), total),
        )
        for group in groups.values()
    )


def held_low_on_ace(dealer: Hand) -> bool:
    """Whether the dealer's finished hand is under 15, as only an ace counted as 11 allows."""
    return dealer.tally < DEALER_HOLDS_AT and any(card.points == 1 for card in dealer)


def reason(odds: Odds) -> Reason:
    return Reason(_why(odds), odds.bust, odds.hold.win)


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


def _runs(rising: Iterable[int]) -> list[str]:
    runs = groupby(enumerate(rising), key=lambda pair: pair[1] - pair[0])
    numbers = ([number for _, number in run] for _, run in runs)
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in numbers]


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
