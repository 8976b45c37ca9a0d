"""Exact expected scores near the end, by working back from every way the board can be filled."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from core.solitaire.coach.lines import COLUMN, NEXT, POINTS, ROW, VALUES, Ints
from core.solitaire.coach.positions import Positions

Table = NDArray[np.float64]


def work(gaps: int, discards: int) -> int:
    """How many positions `solve` visits."""
    return int((VALUES + 1) ** gaps - VALUES**gaps) * comb(VALUES + discards, discards)


def solve(position: Positions) -> float:
    """The expected final score of a single position under perfect play.

    There is one table for each set of newly filled cells and number of new discards. It has an
    axis for the value on each of those cells, and a last axis for the discarded values, whose
    order does not matter.
    """
    gaps, discards = int(position.gaps[0]), int(position.discards[0])
    final = _final_scores(position)[..., None]
    unseen = position.unseen[0].astype(np.float64)
    total = int(unseen.sum())
    later: dict[tuple[int, ...], Table] = {}
    for thrown in range(discards, -1, -1):
        tables = {tuple(range(gaps)): final}
        counts, grown = _piles(thrown)
        for size in range(gaps - 1, -1, -1):
            # A count goes negative only in positions that have no chance of being reached.
            left = (unseen[:, None] - _placed(size))[:, :, None] - counts[:, None]
            left = left.reshape((VALUES,) * (size + 1) + (-1,))
            best = np.empty_like(left)
            for filled in combinations(range(gaps), size):
                options = [
                    np.moveaxis(tables[more], more.index(cell), 0)
                    for cell in range(gaps)
                    if cell not in filled
                    for more in [tuple(sorted((*filled, cell)))]
                ]
                if later:
                    options.append(np.moveaxis(later[filled].take(grown, axis=-1), -2, 0))
                np.maximum(options[0], options[-1], out=best)
                for option in options[1:-1]:
                    np.maximum(best, option, out=best)
                tables[filled] = np.einsum("v...,v...->...", best, left) / (total - size - thrown)
        later = tables
    return float(later[()].item())


def _final_scores(position: Positions) -> Table:
    """The score for every choice of values, with an axis for each empty cell."""
    lines = list(position.lines[0])
    cells = np.flatnonzero(position.empty[0])
    for cell, values in zip(cells, np.indices((VALUES,) * len(cells), sparse=True), strict=True):
        for line in ROW[cell], COLUMN[cell]:
            lines[line] = NEXT[lines[line], values]
    scores = np.zeros(())
    for states in sorted(lines, key=np.size):
        scores = scores + POINTS[states]
    return np.asarray(scores)


@cache
def _placed(size: int) -> NDArray[np.int8]:
    """How many of each value there are in every sequence of `size` values."""
    sequences = np.indices((VALUES,) * size, dtype=np.int8).reshape(size, VALUES**size)
    return np.array([(sequences == value).sum(axis=0) for value in range(VALUES)], dtype=np.int8)


@cache
def _piles(size: int) -> tuple[Table, Ints]:
    """By value and pile of `size` discards: how many it holds, and the pile that one more makes."""
    values = range(VALUES)
    piles = list(combinations_with_replacement(values, size))
    larger = {pile: i for i, pile in enumerate(combinations_with_replacement(values, size + 1))}
    counts = [[pile.count(value) for pile in piles] for value in values]
    grown = [[larger[tuple(sorted((*pile, value)))] for pile in piles] for value in values]
    return np.array(counts, dtype=np.float64), np.array(grown)
