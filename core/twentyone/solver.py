"""Exact odds from what the player can see.

Every order of the unseen cards is equally likely, among those whose hole card explains the
dealer's draws and hold. The search counts those orders in whole numbers, so ties are exact.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import factorial
from typing import NamedTuple

from core.cards import CARDS, Hand, tally
from core.twentyone.game import Move, Outcome, compare, dealer_hits

# What perfect play earns on each unit wagered, before the deal. A test sums it over all deals.
EDGE = Fraction(332_435, 1_000_000)

_Unseen = tuple[int, ...]  # how many cards worth 1, 2, ... 10 are unseen
_Orders = tuple[int, int, int]  # how many orders win, tie and lose

_ONE_OF_EACH = CARDS[:10]
_FULL_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
_FACTORIAL = [factorial(count) for count in range(52)]
# Where in `_Orders` each pair of tallies is counted: the player's, then the dealer's.
_PLACE = [[list(Outcome).index(compare(you, dealer)) for dealer in range(25)] for you in range(22)]


class Chances(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction

    def gain(self, wager: int | None = None) -> Fraction:
        """The expected gain in cents on `wager`; without one, on each unit wagered."""
        if wager is None:
            return self.win * 3 / 2 - self.lose
        return self.win * (Outcome.WIN.payout(wager) - wager) - self.lose * wager


@dataclass(frozen=True, slots=True)
class Odds:
    """`hit` is one card and then perfect play. `bust` is the chance that this card busts."""

    hit: Chances
    hold: Chances
    bust: Fraction

    @property
    def best(self) -> Move:
        """Hold, where the two are worth the same."""
        return Move.HIT if self.hit.gain() > self.hold.gain() else Move.HOLD

    def of(self, move: Move) -> Chances:
        return self.hit if move == Move.HIT else self.hold

    def cost(self, move: Move) -> Fraction:
        """What `move` gives up on each unit wagered: 0 for a best move."""
        return self.of(self.best).gain() - self.of(move).gain()


def odds(face_up: Hand, hand: Hand) -> Odds:
    """The odds of a solo `hand` against a dealer who shows `face_up` and has held."""
    if hand.is_bust or len({*face_up, *hand}) < len(face_up) + len(hand):
        raise ValueError("The hand must not be bust, and no card may appear twice.")
    holes = possible_holes(face_up)
    unseen: _Unseen = _FULL_DECK
    for card in (*face_up, *hand):
        unseen = _without(unseen, card.points)

    def hold(unseen: _Unseen, total: int) -> _Orders:
        counts = [0, 0, 0]
        for points, dealer in holes:
            counts[_PLACE[total][dealer]] += unseen[points - 1]
        rest = _FACTORIAL[sum(unseen) - 1]
        return counts[0] * rest, counts[1] * rest, counts[2] * rest

    def hit(unseen: _Unseen, low: int, has_ace: bool, orders: int) -> _Orders:
        wins = ties = 0
        for points, count in enumerate(unseen[: 21 - low], start=1):
            if count:
                after = best(_without(unseen, points), low + points, has_ace or points == 1)
                wins += count * after[0]
                ties += count * after[1]
        return wins, ties, orders - wins - ties

    @cache
    def best(unseen: _Unseen, low: int, has_ace: bool) -> _Orders:
        held = hold(unseen, tally(low, has_ace))
        if not held[1] and not held[2]:  # A certain win cannot be bettered.
            return held
        drawn = hit(unseen, low, has_ace, sum(held))
        return drawn if 3 * drawn[0] - 2 * drawn[2] > 3 * held[0] - 2 * held[2] else held

    low = sum(card.points for card in hand)
    held = hold(unseen, hand.tally)
    total = sum(held)
    if not total:
        raise ValueError("No hole card explains the dealer's play.")
    busts = sum(
        count * sum(hold(_without(unseen, points), low))
        for points, count in enumerate(unseen, start=1)
        if count and low + points > 21
    )
    drawn = hit(unseen, low, any(card.points == 1 for card in hand), total)
    best.cache_clear()  # The closures form a cycle, which would keep the table alive.
    return Odds(
        hit=Chances(*(Fraction(count, total) for count in drawn)),
        hold=Chances(*(Fraction(count, total) for count in held)),
        bust=Fraction(busts, total),
    )


def possible_holes(face_up: Hand) -> list[tuple[int, int]]:
    """Each hole card's points that fit the dealer's play, with the dealer's tally."""
    hands = (Hand((hole, *face_up)) for hole in _ONE_OF_EACH)
    return [
        (hand[0].points, hand.tally)
        for hand in hands
        if not dealer_hits(hand) and (len(hand) == 2 or dealer_hits(Hand(hand[:-1])))
    ]


def _without(unseen: _Unseen, points: int) -> _Unseen:
    return (*unseen[: points - 1], unseen[points - 1] - 1, *unseen[points:])
