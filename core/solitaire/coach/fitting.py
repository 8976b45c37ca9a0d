"""Gradient descent on the network's weights."""

import numpy as np

from core.solitaire.coach.lines import COLUMN, FULL_DECK, GAPS, NEXT, POINTS, ROW, STATES, Floats
from core.solitaire.coach.network import CONTEXT_SIZE, CROSSING, FIRST, SECOND, Weights, context
from core.solitaire.coach.positions import Positions

CELL_HIDDEN = 128
WIDTH = 128
HEAD_HIDDEN = 48


def _line_features() -> Floats:
    """Each state's identity, plus traits that let similar states learn from one another."""
    chances = FULL_DECK / FULL_DECK.sum()
    worth = POINTS.astype(np.float64)
    for gaps in range(1, GAPS.max() + 1):
        # Roughly what a line alone is worth when it may turn down one card for each gap.
        states = np.flatnonzero(gaps == GAPS)
        after = worth[NEXT[states]]
        worth[states] = np.maximum(after, (after @ chances)[:, None]) @ chances
    gains = (worth[NEXT] - worth[:, None]) / 3
    traits = [np.eye(len(STATES)), np.eye(GAPS.max() + 1)[GAPS], gains, worth[:, None] / 4]
    return np.hstack(traits).astype(np.float32)


_FEATURES = _line_features()
# A line's own vector is split between its empty cells, so that it counts once in the sum.
_SHARES = (_FEATURES / np.maximum(GAPS, 1)[:, None]).astype(np.float32)
_ONE_HOT = np.eye(len(STATES), dtype=np.float32)


class Fitter:
    """Weights being learned, with Adam's running moments."""

    def __init__(self, rng: np.random.Generator) -> None:
        shapes = {
            "line": ((_FEATURES.shape[1], CELL_HIDDEN), 0.15),
            "share": ((_FEATURES.shape[1], WIDTH), 0.05),
            "cell": ((CELL_HIDDEN, WIDTH), 0.03),
            "gate": ((CONTEXT_SIZE, WIDTH), 0.01),
            "shift": ((CONTEXT_SIZE, WIDTH), 0.15),
            "mix": ((WIDTH, HEAD_HIDDEN), 0.1),
            "bias": ((HEAD_HIDDEN,), 0.1),
            "out": ((HEAD_HIDDEN,), 0.1),
        }
        self.learned = {
            name: rng.normal(0, spread, shape).astype(np.float32)
            for name, (shape, spread) in shapes.items()
        }
        self._mean = {name: np.zeros_like(array) for name, array in self.learned.items()}
        self._square = {name: np.zeros_like(array) for name, array in self.learned.items()}
        self._steps = 0

    @property
    def weights(self) -> Weights:
        """The weights as the network takes them, with the line features folded in."""
        line, share = _FEATURES @ self.learned["line"], _SHARES @ self.learned["share"]
        return {**self.learned, "line": line, "share": share}

    def step(self, positions: Positions, targets: Floats, rate: float) -> None:
        """Move the estimates for these unfinished positions toward the target final scores."""
        self._steps += 1
        rate *= (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in self._gradients(positions, targets).items():
            mean, square = self._mean[name], self._square[name]
            # The tiny terms keep idle weights' moments out of the slow subnormal range.
            mean += 0.1 * (gradient - mean + 1e-20)
            square += 0.005 * (gradient * gradient - square + 1e-20)
            self.learned[name] -= rate * mean / (np.sqrt(square) + 1e-6)

    def _gradients(self, positions: Positions, targets: Floats) -> dict[str, Floats]:
        weights = self.weights
        crossings = CROSSING[positions.lines[:, ROW], positions.lines[:, COLUMN]]
        used, index = np.unique(crossings[positions.empty], return_inverse=True)
        ends = _ONE_HOT[FIRST[used]] + _ONE_HOT[SECOND[used]]
        inner = np.maximum(weights["line"][FIRST[used]] + weights["line"][SECOND[used]], 0)
        cells = inner @ weights["cell"]
        cells += weights["share"][FIRST[used]] + weights["share"][SECOND[used]]
        # Filled cells point at an extra row of zeros.
        lookup = np.full(crossings.shape, len(used))
        lookup[positions.empty] = index
        sums = np.vstack([cells, np.zeros_like(cells[:1])]).take(lookup.T, axis=0).sum(axis=0)

        inputs = context(positions.unseen, positions.discards, positions.gaps)
        gate = inputs @ weights["gate"]
        first = np.maximum(sums + inputs @ weights["shift"], 0)
        second = np.maximum(first @ weights["mix"] + weights["bias"], 0)
        estimates = positions.banked + (sums * gate).sum(axis=1) + second @ weights["out"]

        # Clipping keeps wild positions from drowning out the close decisions.
        error = np.clip(estimates - targets, -0.5, 0.5)[:, None] / np.float32(len(targets))
        d_second = error * weights["out"] * (second > 0)
        d_first = d_second @ weights["mix"].T * (first > 0)
        d_sums = d_first + error * gate
        d_cells = np.zeros_like(cells)
        flat = (index[:, None] * WIDTH + np.arange(WIDTH)).ravel()
        np.add.at(d_cells.ravel(), flat, np.repeat(d_sums, positions.gaps, axis=0).ravel())
        d_inner = d_cells @ weights["cell"].T * (inner > 0)
        return {
            "line": _FEATURES.T @ (ends.T @ d_inner),
            "share": _SHARES.T @ (ends.T @ d_cells),
            "cell": inner.T @ d_cells,
            "gate": inputs.T @ (error * sums),
            "shift": inputs.T @ d_first,
            "mix": first.T @ d_second,
            "bias": d_second.sum(axis=0),
            "out": (error * second).sum(axis=0),
        }
