"""How the dealer ends, for many sets of unseen cards at once.

Every order of the same cards is equally likely. So each set of cards that the dealer can end on is
listed once, with the number of orders that reach it, and NumPy weighs the list against each deck.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import perm

import numpy as np
from numpy.typing import NDArray

from core.blackjack.counts import FULL_DECK, NO_CARDS, POINTS, Counts, plus, tally_of
from core.blackjack.game import DEALER_STANDS_AT

_BUST = 22
_BLOCK = 32  # decks weighed at a time, which bounds the memory
# In how many orders `drawn` cards can come out of `held`.
_WAYS = np.array([[perm(held, drawn) for drawn in range(17)] for held in range(53)], dtype=float)


@cache
def _endings(up: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Every final hand but a blackjack: the cards besides `up`, and how many orders reach it."""
    ended: list[Counts] = []
    orders: list[list[int]] = []
    drawing = Counter([NO_CARDS])
    while drawing:
        before, drawing = drawing, Counter()
        for cards, count in before.items():
            for points in POINTS:
                if cards[points - 1] + (points == up) < FULL_DECK[points - 1]:
                    drawing[plus(cards, points)] += count
        for cards in list(drawing):
            total = min(tally_of(plus(cards, up)), _BUST)
            if total >= DEALER_STANDS_AT:
                count = drawing.pop(cards)
                if total != 21 or sum(cards) > 1:
                    ended.append(cards)
                    orders.append([count * (total == end) for end in range(17, _BUST + 1)])
    return np.array(ended, dtype=np.int8).T, np.array(orders, dtype=np.float32)


def dealer_chances(up: int, decks: Sequence[Counts]) -> list[list[float]]:
    """For each deck, the chances of 17, 18, 19, 20, 21 and a bust. The rest is a blackjack."""
    cards, orders = _endings(up)
    unseen = np.array(decks)
    sizes = unseen.sum(axis=1)
    fewest = sizes.min()
    any_cards = _WAYS[fewest : sizes.max() + 1].take(cards.sum(axis=0), axis=1)
    ways = [
        _WAYS[: most + 1].take(drawn, axis=1) for most, drawn in zip(FULL_DECK, cards, strict=True)
    ]
    chances: list[list[float]] = []
    for start in range(0, len(decks), _BLOCK):
        block = slice(start, start + _BLOCK)
        one_order = 1 / any_cards[sizes[block] - fewest]
        for table, held in zip(ways, unseen[block].T, strict=True):
            one_order *= table[held]
        chances += (one_order @ orders).tolist()
    return chances
