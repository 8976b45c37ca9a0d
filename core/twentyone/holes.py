"""What the dealer's play gives away about the hole card."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from core.cards import CARDS, Hand
from core.twentyone.game import DEALER_HOLDS_AT, Outcome, compare
from core.twentyone.solver import possible_holes

MOST_GROUPS = 4
_ACE = 11


@dataclass(frozen=True, slots=True)
class HoleCards:
    """Hole cards that come to the same thing, as in "9-10: the dealer has 15-16 (83%)"."""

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


def _runs(rising: Iterable[int]) -> list[str]:
    runs = groupby(enumerate(rising), key=lambda pair: pair[1] - pair[0])
    numbers = ([number for _, number in run] for _, run in runs)
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in numbers]
