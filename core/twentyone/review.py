"""A finished solo round, split into what was expected, luck and mistakes."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.cards import Hand
from core.twentyone.game import Game21View, Move
from core.twentyone.solver import EDGE, Odds, odds


@dataclass(frozen=True, slots=True)
class Decision:
    hand: Hand
    move: Move
    odds: Odds

    @property
    def was_best(self) -> bool:
        return not self.odds.cost(self.move)

    def cost(self, wager: int) -> int:
        """The expected cents given up."""
        return round(self.odds.cost(self.move) * wager)


@dataclass(frozen=True, slots=True)
class RoundReview:
    """All in cents: expected + luck - mistakes - forced = result."""

    decisions: tuple[Decision, ...]
    expected: int
    luck: int
    mistakes: int
    result: int
    forced: int = 0  # what a hold that the player did not choose gave up


def decision(view: Game21View, number: int, move: Move) -> Decision:
    """One move, counted from 1, beside the odds as they stood when it was made."""
    hand = Hand(view.players[0].hand[: number + 1])
    return Decision(hand, move, odds(view.face_up, hand))


def decisions(view: Game21View, moves: Iterable[Move]) -> tuple[Decision, ...]:
    numbered = zip(range(1, len(view.players[0].hand)), moves, strict=False)
    return tuple(decision(view, number, move) for number, move in numbered)


def review(view: Game21View, moves: Iterable[Move]) -> RoundReview:
    """A hand that is still in play after `moves` was forced to hold."""
    outcome, wager, hand = view.outcome(), view.players[0].wager, view.players[0].hand
    if outcome is None:
        raise ValueError("The round is not over.")
    made = decisions(view, moves)
    expected = round(EDGE * wager)
    mistakes = sum(decision.cost(wager) for decision in made)
    result = outcome.payout(wager) - wager
    was_forced = not hand.is_bust and all(each.move == Move.HIT for each in made)
    forced = decision(view, len(hand) - 1, Move.HOLD).cost(wager) if was_forced else 0
    luck = result - expected + mistakes + forced
    return RoundReview(made, expected, luck, mistakes, result, forced)
