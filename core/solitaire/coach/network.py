"""The learned estimate of a position's final score.

Each empty cell has a vector that depends on the states of the two lines that cross there. The
vectors are summed, so all 48 symmetries of the board hold by construction. Two small layers then
weigh that sum against the context: the unseen cards, and the discards and cells left.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from core.solitaire.coach.lines import (
    COLUMN,
    FULL_DECK,
    GAPS,
    NEXT,
    POINTS,
    ROW,
    STATES,
    VALUES,
    Floats,
    Ints,
)
from core.solitaire.coach.positions import DISCARD, MOVES, Positions
from core.solitaire.scoring import DISCARD_SLOTS, SCORED_SLOTS

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

Weights = Mapping[str, Floats]

_DISCARDS_LEFT = np.eye(len(DISCARD_SLOTS) + 1, dtype=np.float32)
_CELLS_LEFT = np.eye(len(SCORED_SLOTS) + 1, dtype=np.float32)
CONTEXT_SIZE = VALUES + len(_DISCARDS_LEFT) + len(_CELLS_LEFT) + 1

# A crossing is an unordered pair of unfinished line states.
FIRST, SECOND = np.nonzero(np.triu(np.outer(GAPS, GAPS)))
CROSSING = np.zeros((len(STATES), len(STATES)), dtype=np.intp)
CROSSING[FIRST, SECOND] = CROSSING[SECOND, FIRST] = np.arange(len(FIRST))

# OpenBLAS keeps a product with up to this many multiplications on the calling thread.
_ONE_THREAD = 2**18
# Cells handled at a time, so that the working arrays stay in the processor's cache.
_CHUNK = 192


def product(left: Floats, right: Floats) -> Floats:
    """`left @ right`, in blocks too small for BLAS to spread over threads."""
    rows = left.reshape(-1, len(right))
    result = np.empty((len(rows), right.shape[1]), dtype=np.float32)
    block = _ONE_THREAD // right.size
    whole = len(rows) - len(rows) % block
    blocks = result[:whole].reshape(-1, block, right.shape[1])
    np.matmul(rows[:whole].reshape(-1, block, len(right)), right, out=blocks)
    np.matmul(rows[whole:], right, out=result[whole:])
    return result.reshape(*left.shape[:-1], -1)


def context(unseen: Ints, discards: Ints, gaps: Ints | int) -> Floats:
    """The inputs that belong to no cell. `discards` and `gaps` broadcast against `unseen`."""
    result = np.ones((*unseen.shape[:-1], CONTEXT_SIZE), dtype=np.float32)
    surplus = unseen * (FULL_DECK.sum() / unseen.sum(axis=-1, keepdims=True)) - FULL_DECK
    split = VALUES + len(_DISCARDS_LEFT)
    result[..., :VALUES] = surplus / 2
    result[..., VALUES:split] = _DISCARDS_LEFT[discards]
    result[..., split:-1] = _CELLS_LEFT[gaps]
    return result


class Network:
    """Read-only once built, so threads can share one."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        line, share = weights["line"], weights["share"]
        hidden = line[FIRST]
        hidden += line[SECOND]
        self._cells = product(np.maximum(hidden, 0, out=hidden), weights["cell"])
        self._cells += share[FIRST]
        self._cells += share[SECOND]

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> "Network":
        with np.load(path, allow_pickle=False) as file:
            return cls(dict(file))

    def outcomes(self, positions: Positions) -> Floats:
        """The estimated final score by position, next card value and move; -inf if illegal."""
        result = np.full((len(positions), VALUES, MOVES), -np.inf, dtype=np.float32)
        gaps = positions.gaps
        for count in sorted(set(gaps.tolist()) - {0}):
            alike = np.flatnonzero(gaps == count)
            for start in range(0, len(alike), _CHUNK // count):
                rows = alike[start : start + _CHUNK // count]
                cells = np.nonzero(positions.empty[rows])[1].reshape(-1, count)
                placed, discarded = self._outcomes(positions[rows], cells)
                result[rows[:, None], :, cells] = placed.transpose(0, 2, 1)
                result[rows, :, DISCARD] = discarded
        result[positions.discards == 0, :, DISCARD] = -np.inf
        result += positions.banked[:, None, None]
        return result

    def _outcomes(self, positions: Positions, cells: Ints) -> tuple[Floats, Floats]:
        """The points to come after each placement, and after a discard."""
        count = cells.shape[1]
        rows, columns = ROW[cells], COLUMN[cells]
        each = np.arange(len(cells))[:, None]
        across, down = positions.lines[each, rows], positions.lines[each, columns]
        new_across, new_down = NEXT[across].transpose(0, 2, 1), NEXT[down].transpose(0, 2, 1)
        unseen = np.maximum(positions.unseen[:, None] - np.eye(VALUES, dtype=np.intp), 0)
        discards = positions.discards[:, None]

        now = self._cells[CROSSING[across, down]]
        kept = np.repeat(now.sum(axis=1)[:, None, None], VALUES, axis=1)
        discarded = self._head(kept, context(unseen, np.maximum(discards - 1, 0), count))[..., 0]
        placed = POINTS[new_across] + POINTS[new_down]
        if count == 1:
            return placed, discarded

        # A placement changes only the cells in its row and column. Look up both changed forms of
        # every cell once, and let a matrix of ones and zeros sum the right ones for each move.
        same_row = rows[:, :, None] == rows[:, None]
        same_column = columns[:, :, None] == columns[:, None]
        touched = np.concatenate([same_row & ~same_column, same_column & ~same_row], axis=2)
        changed = np.concatenate(
            [CROSSING[new_across, down[:, None]], CROSSING[across[:, None], new_down]], axis=2
        )
        sums = touched.astype(np.float32)[:, None] @ self._cells.take(changed, axis=0)
        sums += ((~same_row & ~same_column).astype(np.float32) @ now)[:, None]
        return placed + self._head(sums, context(unseen, discards, count - 1)), discarded

    def _head(self, sums: Floats, inputs: Floats) -> Floats:
        """The points to come for several sums of cells per context. Overwrites `sums`."""
        weights = self._weights
        direct = sums @ product(inputs, weights["gate"])[..., None]
        sums += product(inputs, weights["shift"])[..., None, :]
        hidden = product(np.maximum(sums, 0, out=sums), weights["mix"])
        hidden += weights["bias"]
        np.maximum(hidden, 0, out=hidden)
        return np.asarray(direct[..., 0] + np.einsum("...i,i", hidden, weights["out"]))
