"""One move at a time: what it cost, and why another was better."""

from dataclasses import dataclass

from core.solitaire.coach.advice import advise
from core.solitaire.game import BlackjackSolitaire, NoSuchSlot, SlotTaken
from core.solitaire.position import Position
from core.solitaire.reasons import Reason, reason
from core.solitaire.scoring import SLOTS

# A smaller loss, in points, is not worth a player's attention.
REAL_MISTAKE = 0.3


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move, judged. `best` equals `slot`, and `cost` is 0, when no other slot was better.

    After a mistake, `reason` sets `best` against `slot`. Otherwise it sets `slot` against a
    clearly worse one that might have tempted the player.
    """

    position: Position
    slot: int
    best: int
    expected: float  # the final score, on average, after `best`
    cost: float
    exact: bool
    reason: Reason | None

    @property
    def number(self) -> int:
        """Which move of its game this is, counted from 1."""
        return len(self.position.board) + 1

    @property
    def is_mistake(self) -> bool:
        return self.cost >= REAL_MISTAKE


def judge(position: Position, slot: int) -> Verdict:
    """Judge one move, for the price of one hint. An illegal one raises `Refusal`."""
    board, card = position.board, position.card
    if slot not in SLOTS:
        raise NoSuchSlot(slot)
    if slot in board:
        raise SlotTaken(slot, board[slot])
    advice = advise(board, card)
    expected = advice.expected
    best = next(iter(expected))
    cost = expected[best] - expected[slot]
    if cost >= REAL_MISTAKE:
        why = reason(board, card, best, slot)
    else:
        rivals = (*position.tempting_slots, *expected)
        worse = (rival for rival in rivals if expected[slot] - expected[rival] >= REAL_MISTAKE)
        why = next(filter(None, (reason(board, card, slot, rival) for rival in worse)), None)
    return Verdict(position, slot, best if cost else slot, expected[best], cost, advice.exact, why)


def judge_move(game: BlackjackSolitaire, number: int) -> Verdict:
    """Judge one move of a game, counted from 1, as things stood then."""
    return judge(Position.before(game, number), game.moves[number - 1])
