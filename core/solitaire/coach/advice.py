"""Where to put a card, judged only from what the player can see."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.cards import Card, Deck
from core.solitaire.game import BlackjackSolitaire
from core.solitaire.scoring import SCORED_SLOTS, SLOTS


@dataclass(frozen=True, slots=True)
class Advice:
    """The expected final score for every empty slot, best first, and lowest slot first in a tie.

    `exact` is true when all of the figures come from a full search of the rest of the game.
    """

    expected: Mapping[int, float]
    exact: bool


def advise(board: Mapping[int, Card], card: Card) -> Advice:
    """What each empty slot is worth for `card`. `board` maps the filled slots to their cards."""
    from core.solitaire.coach.positions import move_for
    from core.solitaire.coach.search import move_values

    _check_position(board, card)
    values, exact = move_values(board, card)
    expected = [(slot, values[move_for(slot)]) for slot in SLOTS if slot not in board]
    return Advice(dict(sorted(expected, key=lambda item: -item[1])), exact)


def best_slot(board: Mapping[int, Card], card: Card) -> int:
    """The slot with the highest expected final score."""
    return next(iter(advise(board, card).expected))


def coach_score(deck: Deck) -> int:
    """What the coach scores on `deck`, seeing one card at a time."""
    game = BlackjackSolitaire(deck)
    while (score := game.score) is None:
        if len(game.moves) == len(deck):
            raise ValueError("The deck ran out before the board was full.")
        game = game.place(best_slot(game.board, deck[len(game.moves)]))
    return score


def _check_position(board: Mapping[int, Card], card: Card) -> None:
    for slot in board:
        if type(slot) is not int or slot not in SLOTS:
            raise ValueError(f"There is no slot {slot!r}. Slots go from 1 to 20.")
    seen = set()
    for each in (*board.values(), card):
        if not isinstance(each, Card):
            raise ValueError(f"{each!r} is not a Card. Make one with Card.parse.")
        if each in seen:
            raise ValueError(f"{each} appears twice, and a deck holds each card once.")
        seen.add(each)
    if all(slot in board for slot in SCORED_SLOTS):
        raise ValueError("The board is full, so there is no card to place.")
