"""Cards as the coach counts them: how many are worth 1, 2, ... 10."""

from collections.abc import Iterable
from operator import mul, sub

from core.cards import CARDS, Card, tally

Counts = tuple[int, ...]

POINTS = range(1, 11)


def count(cards: Iterable[Card]) -> Counts:
    held = [card.points for card in cards]
    return tuple(map(held.count, POINTS))


NO_CARDS = count(())
FULL_DECK = count(CARDS)


def plus(cards: Counts, points: int) -> Counts:
    return (*cards[: points - 1], cards[points - 1] + 1, *cards[points:])


def minus(cards: Counts, taken: Counts) -> Counts:
    return tuple(map(sub, cards, taken))


def low_tally(cards: Counts) -> int:
    """With every ace as 1."""
    return sum(map(mul, cards, POINTS))


def tally_of(cards: Counts) -> int:
    return tally(low_tally(cards), cards[0] > 0)
