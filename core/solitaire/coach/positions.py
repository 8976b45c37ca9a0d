"""Many positions at once, as arrays, each between one card being placed and the next drawn."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.cards import Card
from core.solitaire.coach.lines import COLUMN, FULL_DECK, NEXT, POINTS, ROW, START, Floats, Ints
from core.solitaire.scoring import DISCARD_SLOTS, SCORED_SLOTS

# A move is a cell from 0 to 15, or this. The four discard slots are all alike.
DISCARD = len(SCORED_SLOTS)
MOVES = DISCARD + 1


def move_for(slot: int) -> int:
    return min(slot - 1, DISCARD)


@dataclass(frozen=True, slots=True)
class Positions:
    """One row each: the nine line states, the empty cells, discards left, and unseen values."""

    lines: Ints
    empty: NDArray[np.bool_]
    discards: Ints
    unseen: Ints

    @classmethod
    def start(cls, count: int) -> Positions:
        return cls(
            np.tile(START, (count, 1)),
            np.ones((count, len(SCORED_SLOTS)), dtype=np.bool_),
            np.full(count, len(DISCARD_SLOTS)),
            np.tile(FULL_DECK, (count, 1)),
        )

    @classmethod
    def of(cls, board: Mapping[int, Card]) -> Positions:
        """The one position that this board shows."""
        position = cls.start(1)
        lines = position.lines[0]
        for slot, card in board.items():
            value, move = card.points - 1, move_for(slot)
            position.unseen[0, value] -= 1
            if move == DISCARD:
                position.discards[0] -= 1
            else:
                position.empty[0, move] = False
                for line in ROW[move], COLUMN[move]:
                    lines[line] = NEXT[lines[line], value]
        return position

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: Ints) -> Positions:
        return Positions(self.lines[rows], self.empty[rows], self.discards[rows], self.unseen[rows])

    def __setitem__(self, rows: Ints, other: Positions) -> None:
        self.lines[rows] = other.lines
        self.empty[rows] = other.empty
        self.discards[rows] = other.discards
        self.unseen[rows] = other.unseen

    @property
    def gaps(self) -> Ints:
        return np.asarray(self.empty.sum(axis=1))

    @property
    def banked(self) -> Floats:
        """The points of the lines that are full."""
        return np.asarray(POINTS[self.lines].sum(axis=1))

    @property
    def chances(self) -> NDArray[np.float64]:
        """How likely the next card is to have each value."""
        return np.asarray(self.unseen / self.unseen.sum(axis=1, keepdims=True))

    def after(self, rows: Ints, values: Ints, moves: Ints) -> Positions:
        """New positions: each of `rows`, after its value is drawn and its move is made."""
        new = self[rows]
        new.unseen[np.arange(len(rows)), values] -= 1
        new.discards[moves == DISCARD] -= 1
        placed = np.flatnonzero(moves != DISCARD)
        cells = moves[placed]
        new.empty[placed, cells] = False
        for line in ROW[cells], COLUMN[cells]:
            new.lines[placed, line] = NEXT[new.lines[placed, line], values[placed]]
        return new
