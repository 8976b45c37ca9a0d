"""Which of the coach's habits a game's mistakes went against."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum, auto

from core.cards import Card
from core.solitaire.coach.reviewing import REAL_MISTAKE, Placement
from core.solitaire.reasons import Board, lost_lines
from core.solitaire.scoring import COLUMNS, DISCARD_SLOTS, ROWS

_SHORT_COLUMNS = COLUMNS[0] + COLUMNS[-1]
_LONG_ROWS = ROWS[:2]
_BIG = 9  # points
_EARLY = 8  # moves


class Habit(StrEnum):
    SHORT_COLUMNS = auto()
    """Keep the short columns for aces and tens."""
    LONG_ROWS = auto()
    """Let the long rows go."""
    DISCARD_BIG_CARDS = auto()
    SAVE_DISCARDS = auto()


def habit_missed(board: Board, card: Card, slot: int, best: int) -> Habit | None:
    """The habit that the best move keeps and the one that was made does not."""
    if card.points in (1, 10):
        if best in _SHORT_COLUMNS and slot not in _SHORT_COLUMNS:
            return Habit.SHORT_COLUMNS
    elif slot in _SHORT_COLUMNS and best not in _SHORT_COLUMNS:
        return Habit.SHORT_COLUMNS
    if best in DISCARD_SLOTS:
        return (
            Habit.DISCARD_BIG_CARDS if card.points >= _BIG and slot not in DISCARD_SLOTS else None
        )
    if slot in DISCARD_SLOTS and (card.points < _BIG or len(board) < _EARLY):
        return Habit.SAVE_DISCARDS
    if _gives_up_long_row(board, card, best) and not _gives_up_long_row(board, card, slot):
        return Habit.LONG_ROWS
    return None


def lesson(decisions: Sequence[Placement]) -> tuple[Habit, int] | None:
    """Of the habits that several mistakes share, the costliest, and how many share it."""
    board: dict[int, Card] = {}
    costs = defaultdict[Habit, list[float]](list)
    for made in decisions:
        is_mistake = made.cost >= REAL_MISTAKE
        if is_mistake and (habit := habit_missed(board, made.card, made.slot, made.best)):
            costs[habit].append(made.cost)
        board[made.slot] = made.card
    shared = [habit for habit in costs if len(costs[habit]) > 1]
    worst = max(shared, key=lambda habit: sum(costs[habit]), default=None)
    return (worst, len(costs[worst])) if worst else None


def _gives_up_long_row(board: Board, card: Card, slot: int) -> bool:
    return any(line.slots in _LONG_ROWS for line in lost_lines(board, card, slot))
