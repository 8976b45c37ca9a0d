"""Glicko-2 ratings, by the steps of Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import exp, hypot, log, pi, sqrt

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
START = 1500.0
START_DEVIATION = 350.0
TAU = 0.5  # limits how fast the volatility changes

_SCALE = 173.7178  # rating points in one unit of the system's own scale
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Rating:
    """A strength, how unsure it is, and how erratic the player is. `Rating()` is a newcomer's."""

    value: float = START
    deviation: float = START_DEVIATION
    volatility: float = 0.06

    def after_idle(self, periods: float) -> "Rating":
        """The rating after periods without a game: less certain, down to a newcomer's level."""
        if periods < 0:
            raise ValueError("Idle periods cannot be negative.")
        grown = hypot(self.deviation, self.volatility * _SCALE * sqrt(periods))
        return replace(self, deviation=min(grown, START_DEVIATION))

    def after(self, games: Iterable[tuple["Rating", float]]) -> "Rating":
        """The rating after one period. A game is the opponent's earlier rating, and the result."""
        information = surprise = 0.0
        for opponent, result in games:
            if not LOSS <= result <= WIN:
                raise ValueError("A result goes from 0 for a loss to 1 for a win.")
            weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
            expected = 1 / (1 + exp(weight * (opponent.value - self.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (result - expected)
        if not information:
            return self.after_idle(1)

        variance = (self.deviation / _SCALE) ** 2
        volatility = _volatility(
            self.volatility, variance + 1 / information, surprise / information
        )
        variance = 1 / (1 / (variance + volatility**2) + information)
        deviation = min(_SCALE * sqrt(variance), START_DEVIATION)
        return Rating(self.value + _SCALE * variance * surprise, deviation, volatility)


def _volatility(old: float, variance: float, improvement: float) -> float:
    """The likeliest volatility, found by the Illinois method on the logarithm of its square."""
    start = log(old**2)

    def slope(x: float) -> float:
        total = variance + exp(x)
        return exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / TAU**2

    if improvement**2 > variance:
        latest = log(improvement**2 - variance)
    else:
        latest = start - TAU
        while slope(latest) < 0:
            latest -= TAU

    kept, kept_slope = start, slope(start)
    while abs(latest - kept) > _TOLERANCE:
        guess = kept + (kept - latest) * kept_slope / (slope(latest) - kept_slope)
        if slope(guess) * slope(latest) <= 0:
            kept, kept_slope = latest, slope(latest)
        else:
            kept_slope /= 2
        latest = guess
    return exp(kept / 2)
