"""Positions to practise on, and grading a move in one. A position is passed around as its code."""

from collections.abc import Mapping
from random import Random

from core.cards import CARDS, Card
from core.solitaire.coach import reviewing
from core.solitaire.coach.advice import advise
from core.solitaire.position import Position
from core.solitaire.reasons import comparison
from core.solitaire.scoring import SLOTS

# In a drill, a slot is either as good as the best or at least this many points worse.
CLEAR = 0.5
# And every tempting slot is at least this many points worse.
HABIT_COST = 1.0
# How many cards are down. Later positions would need the slow exact search.
_CARDS_DOWN = range(4, 12)
# Mirror-image moves differ by less than this, through rounding alone.
_SAME = 1e-4


def drill(seed: int | str) -> Position:
    """A well-played board where the best slot is clear, and chasing totals is wrong."""
    rng = Random(seed)
    while True:
        deck = rng.sample(CARDS, len(CARDS))
        board: dict[int, Card] = {}
        for _ in range(rng.choice(_CARDS_DOWN)):
            card = deck.pop()
            rough = _quick_estimates(board)[card.points]
            board[max(rough, key=rough.__getitem__)] = card
        estimates = _quick_estimates(board)
        for card in {card.points: card for card in deck}.values():
            position = Position(board, card)
            # The estimates rule most cards out, which saves a search for each.
            if _is_instructive(position, estimates[card.points]) and _is_instructive(
                position, advise(board, card).expected
            ):
                return position


def new_position(seed: int) -> str:
    return drill(seed).code


def moves(code: str) -> list[str]:
    board = Position.parse(code).board
    return [str(slot) for slot in SLOTS if slot not in board]


def judge(code: str, move: str) -> reviewing.Verdict:
    return reviewing.judge(Position.parse(code), int(move))


def cost(code: str, move: str) -> float:
    position = Position.parse(code)
    expected = advise(position.board, position.card).expected
    return max(expected.values()) - expected[int(move)]


def _is_instructive(position: Position, expected: Mapping[int, float]) -> bool:
    best = max(expected, key=expected.__getitem__)
    costs = {slot: expected[best] - value for slot, value in expected.items()}
    if any(_SAME < cost < CLEAR for cost in costs.values()):
        return False
    tempting = position.tempting_slots
    return all(costs[slot] >= HABIT_COST for slot in tempting) and bool(
        comparison(position.board, position.card, best, tempting[0])
    )


def _quick_estimates(board: Mapping[int, Card]) -> dict[int, dict[int, float]]:
    """The network's estimates without a search, by the card's points and then by slot."""
    from core.solitaire.coach.positions import Positions, move_for
    from core.solitaire.coach.search import network

    outcomes = network().outcomes(Positions.of(board))[0].tolist()
    return {
        points: {slot: moves[move_for(slot)] for slot in SLOTS if slot not in board}
        for points, moves in enumerate(outcomes, start=1)
    }
