"""Every state that a row or column can be in, numbered so that arrays can hold them.

A card is known here by its value index: 0 for an ace, up to 9 for anything worth ten.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.cards import tally
from core.solitaire.scoring import COLUMNS, LINES, ROWS, SCORED_SLOTS, points

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]

VALUES = 10
FULL_DECK = np.array([4] * 9 + [16])


class Line(NamedTuple):
    """All that matters about a line. A full one keeps only its points."""

    gaps: int
    low: int = 0
    soft: bool = False
    two_cards: bool = False
    points: int = 0

    def add(self, value: int) -> "Line":
        if not self.gaps:
            return self
        gaps, low, soft = self.gaps - 1, self.low + value, self.soft or value == 1
        if not gaps:
            return Line(0, points=points(tally(low, soft), 2 if self.two_cards else 3))
        if low + gaps > 21:
            return Line(gaps, low=22)
        return Line(gaps, low, soft and low + gaps <= 11, self.two_cards)


def _reachable(starts: list[Line]) -> list[Line]:
    found = set(starts)
    while new := {line.add(value + 1) for line in found for value in range(VALUES)} - found:
        found |= new
    return sorted(found)


_EMPTY = [Line(len(line), two_cards=len(line) == 2) for line in LINES]
STATES = _reachable(_EMPTY)
_NUMBER = {line: number for number, line in enumerate(STATES)}

START = np.array([_NUMBER[line] for line in _EMPTY])
NEXT = np.array([[_NUMBER[line.add(value + 1)] for value in range(VALUES)] for line in STATES])
GAPS = np.array([line.gaps for line in STATES])
POINTS = np.array([line.points for line in STATES], dtype=np.float32)

# The two lines through each cell, which is a scored slot counted from 0.
ROW = np.array([i for slot in SCORED_SLOTS for i, row in enumerate(ROWS) if slot in row])
COLUMN = len(ROWS) + np.array(
    [i for slot in SCORED_SLOTS for i, column in enumerate(COLUMNS) if slot in column]
)
