"""What one hand is worth, by a search of every card that it can draw.

The search treats the hole card as dealt last, which changes no chance, and counts a dealer's
blackjack as a gain of nothing. Dividing by the chance of no blackjack then gives the value for a
player who knows that there is none.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from core.blackjack.counts import FULL_DECK, NO_CARDS, Counts, count, low_tally, minus, plus
from core.blackjack.game import DEALER_STANDS_AT, BlackjackView, Move
from core.cards import tally

# What the coach's play earns on each unit wagered, before the deal. A test sums it over all deals.
EDGE = 0.001541


@dataclass(frozen=True, slots=True)
class Odds:
    """The expected gain of each move that can be made, as a share of the first wager.

    Hit is one card and then perfect play. After a split, the gains are those of the hand in play.
    """

    gains: Mapping[Move, float]

    @property
    def best(self) -> Move:
        """Of moves that are worth the same, the first of Stand, Hit, Double and Split."""
        return next(move for move in self.gains if not self.cost(move))

    def cost(self, move: Move) -> float:
        """What `move` gives up on each unit of the first wager: 0 for a best move."""
        return round(max(self.gains.values()) - self.gains[move], 12)

    def is_estimate(self, move: Move) -> bool:
        return move == Move.SPLIT


class Values(NamedTuple):
    """Three expected gains on a wager of 1, and the chances behind them."""

    stand: float
    hit: float
    double: float
    bust: float
    dealer_bust: float
    stand_win: float
    stand_lose: float
    double_win: float
    double_lose: float


@dataclass(slots=True)
class _Hand:
    """A hand in the search. `draws` has each next card that does not bust, with its chance."""

    tally: int
    draws: list[tuple[float, _Hand]]
    no_blackjack: float = 0
    dealer_bust: float = 0
    win: float = 0  # by standing
    lose: float = 0
    bust: float = 0  # on the next card
    hit: float = 0

    def weigh(self, dealer: list[float]) -> None:
        """Fill in the values. The hands that it can draw to must have been weighed already."""
        *stands, self.dealer_bust = dealer
        place = self.tally - DEALER_STANDS_AT
        self.no_blackjack = sum(dealer)
        self.win = self.dealer_bust + sum(stands[: max(place, 0)])
        self.lose = sum(stands[max(place + 1, 0) :])
        bust, gain = self.no_blackjack, 0.0
        for chance, after in self.draws:
            bust -= chance * after.no_blackjack
            gain += chance * max(after.win - after.lose, after.hit)
        self.bust = bust if bust > 1e-9 else 0.0  # Less than that is rounding.
        self.hit = gain - self.bust

    def values(self) -> Values:
        double_win = sum(chance * after.win for chance, after in self.draws)
        double_lose = sum(chance * after.lose for chance, after in self.draws) + self.bust
        values = Values(
            stand=self.win - self.lose,
            hit=self.hit,
            double=2 * (double_win - double_lose),
            bust=self.bust,
            dealer_bust=self.dealer_bust,
            stand_win=self.win,
            stand_lose=self.lose,
            double_win=double_win,
            double_lose=double_lose,
        )
        return Values(*(value / self.no_blackjack for value in values))


def odds(view: BlackjackView, funds: int | None = None) -> Odds:
    """The odds of the hand in play, for the moves that the rules and `funds` allow."""
    up, unseen, moves = view.face_up[0].points, unseen_cards(view), view.moves(funds)
    values = hand_values(up, count(view.cards), unseen)
    gains = {Move.STAND: values.stand, Move.HIT: values.hit}
    if Move.DOUBLE in moves:
        gains[Move.DOUBLE] = values.double
    if Move.SPLIT in moves:
        doubles = 2 if funds is None else min(funds // view.wager - 1, 2)
        gains[Move.SPLIT] = split_value(up, view.cards[0].points, unseen, doubles)
    return Odds(gains)


def unseen_cards(view: BlackjackView) -> Counts:
    seen = [*view.face_up, *(card for hand in view.hands for card in hand.cards)]
    if len(set(seen)) < len(seen):
        raise ValueError("No card may appear twice.")
    return minus(FULL_DECK, count(seen))


@lru_cache(maxsize=2_048)
def hand_values(up: int, hand: Counts, unseen: Counts) -> Values:
    """The exact values of `hand` against an up card worth `up`. `unseen` has the hole card."""
    return _search(up, hand, unseen).values()


@lru_cache(maxsize=300)
def split_value(up: int, points: int, unseen: Counts, doubles: int) -> float:
    """The gain of splitting a pair, with funds left for 0, 1 or 2 `doubles`.

    An estimate, since it plays each hand without looking at what the other has drawn.
    """
    start = _search(up, plus(NO_CARDS, points), unseen)
    plain = from_doubling = doubled = 0.0
    for chance, hand in start.draws:
        share = chance * hand.no_blackjack / start.no_blackjack
        values = hand.values()
        best = values.stand if points == 1 else max(values.stand, values.hit)
        plain += share * best
        if points != 1 and values.double > best:
            from_doubling += share * (values.double - best)
            doubled += share
    # With funds for one double, the second hand has them only if the first did not use them.
    hands_that_may_double = 2 - doubled if doubles == 1 else doubles
    return 2 * plain + hands_that_may_double * from_doubling


def _search(up: int, cards: Counts, unseen: Counts) -> _Hand:
    """The hand of `cards`, with every hand that can grow from it."""
    from core.blackjack.dealer import dealer_chances

    hands: dict[Counts, _Hand] = {}
    start = _grow(hands, unseen, low_tally(cards), cards[0] > 0)
    for hand, dealer in zip(hands.values(), dealer_chances(up, list(hands)), strict=True):
        hand.weigh(dealer)
    return start


def _grow(hands: dict[Counts, _Hand], unseen: Counts, low: int, has_ace: bool) -> _Hand:
    """Add a hand to `hands`, keyed by the unseen cards, after every hand that it can draw to."""
    hand, size = _Hand(tally(low, has_ace), []), sum(unseen)
    for points, left in enumerate(unseen[: 21 - low], start=1):
        if left and hand.tally < 21:
            rest = (*unseen[: points - 1], left - 1, *unseen[points:])
            after = hands.get(rest) or _grow(hands, rest, low + points, has_ace or points == 1)
            hand.draws.append((left / size, after))
    hands[unseen] = hand
    return hand
