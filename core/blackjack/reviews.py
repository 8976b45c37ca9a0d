"""A finished round, split into what was expected, luck and mistakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.blackjack.game import Blackjack, BlackjackView, Move
from core.blackjack.reasons import Objection, Reason, explain
from core.blackjack.solver import EDGE, Odds, odds
from core.cards import Deck


@dataclass(frozen=True, slots=True)
class Decision:
    """A move, with the position and the funds as they stood."""

    view: BlackjackView
    funds: int | None
    move: Move
    odds: Odds
    reason: Reason | Objection | None

    @property
    def was_best(self) -> bool:
        return not self.odds.cost(self.move)

    @property
    def cost(self) -> int:
        """The expected cents given up."""
        return round(self.odds.cost(self.move) * self.view.wager)


@dataclass(frozen=True, slots=True)
class BlackjackReview:
    """All in cents: expected + luck - mistakes - forced = result."""

    decisions: tuple[Decision, ...]
    expected: int
    luck: int
    mistakes: int
    result: int
    forced: int = 0  # what the stands that the player did not choose gave up


def decision(view: BlackjackView, move: Move, funds: int | None) -> Decision:
    """Judge one move in an open round."""
    return Decision(view, funds, Move(move), odds(view, funds), explain(view, Move(move), funds))


def review(
    view: BlackjackView,
    moves: Sequence[Move],
    funds: Iterable[int | None] | None = None,
    funds_left: int | None = None,
) -> BlackjackReview:
    """`funds` are those before each move: skipping a move that one cannot afford is no mistake.

    A hand that is still in play after `moves` was forced to stand, with `funds_left`.
    """
    game = Blackjack.deal(_cards_as_dealt(view), view.wager)
    made = []
    for move, held in zip(moves, [None] * len(moves) if funds is None else funds, strict=True):
        seen, game = game.view(), game.play(move, held)
        made.append(decision(seen, move, held))
    forced = 0
    while not game.is_over:
        forced += decision(game.view(), Move.STAND, funds_left).cost
        game = game.play(Move.STAND)
    if game.view() != view:
        raise ValueError("Those moves did not make this round.")
    expected = round(EDGE * view.wager)
    mistakes = sum(each.cost for each in made)
    result = view.payout() - view.staked
    luck = result - expected + mistakes + forced
    return BlackjackReview(tuple(made), expected, luck, mistakes, result, forced)


def _cards_as_dealt(view: BlackjackView) -> Deck:
    if view.hole is None:
        raise ValueError("The round is not over.")
    if view.is_split:
        one, two = (hand.cards for hand in view.hands)
        first, second, *drawn = one[0], two[0], one[1], two[1], *one[2:], *two[2:]
    else:
        first, second, *drawn = view.hands[0].cards
    up, *dealer_drew = view.face_up
    return Deck.stacked((first, view.hole, second, up, *drawn, *dealer_drew))
