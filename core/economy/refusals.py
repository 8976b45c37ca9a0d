"""Why a rebuy is refused. `rebuy_at` is when the wait for the next one ends, if there is one."""

from dataclasses import dataclass
from math import ceil

from core.errors import Refusal
from core.money import dollars


@dataclass(eq=False)
class MoneyInPlay(Refusal):
    in_play: int
    rebuy_at: int | None
    _sentence = "There is money in play. Finish that first."


@dataclass(eq=False)
class NotBroke(Refusal):
    bankroll: int
    broke_below: int
    rebuy_at: int | None
    _sentence = "A rebuy is for a player who is broke."


@dataclass(eq=False)
class RebuyTooSoon(Refusal):
    wait: int  # seconds
    rebuy_at: int

    def __str__(self) -> str:
        return f"The next rebuy is possible in {ceil(self.wait / 60)} minute(s)."


@dataclass
class NotAnAdjustment(Refusal):
    typed: str
    highest: int

    def __str__(self) -> str:
        return (
            f'"{self.typed}" is not an amount. Give dollars such as 5 or -2.50: not 0, with at '
            f"most two decimal places, and at most {dollars(self.highest)}."
        )


@dataclass
class BadReason(Refusal):
    _sentence = "Give a reason of 1 to {limit} characters, on one line."

    limit: int


@dataclass
class BelowZero(Refusal):
    bankroll: int

    def __str__(self) -> str:
        return f"Their bankroll is {dollars(self.bankroll)}, and cannot go below $0.00."


@dataclass
class AboveHighest(Refusal):
    highest: int

    def __str__(self) -> str:
        return f"A bankroll cannot be raised above {dollars(self.highest)}."
