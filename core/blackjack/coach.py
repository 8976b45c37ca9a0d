"""What each move is worth, from the cards in view and the dealer's having no blackjack."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.blackjack.counts import FULL_DECK, Counts, count, minus
from core.blackjack.game import BlackjackView, Move
from core.blackjack.solver import hand_values, split_value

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


def unseen_cards(view: BlackjackView) -> Counts:
    seen = [*view.face_up, *(card for hand in view.hands for card in hand.cards)]
    if len(set(seen)) < len(seen):
        raise ValueError("No card may appear twice.")
    return minus(FULL_DECK, count(seen))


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
