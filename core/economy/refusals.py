"""Why a rebuy is refused. `wait` is the seconds until the next one is possible."""

from dataclasses import dataclass
from math import ceil

from core.errors import Refusal


@dataclass(eq=False)
class MoneyInPlay(Refusal):
    in_play: int
    wait: int
    _sentence = "There is money in play. Finish that first."


@dataclass(eq=False)
class NotBroke(Refusal):
    bankroll: int
    broke_below: int
    wait: int
    _sentence = "A rebuy is for a player who is broke."


@dataclass(eq=False)
class RebuyTooSoon(Refusal):
    wait: int

    def __str__(self) -> str:
        return f"The next rebuy is possible in {ceil(self.wait / 60)} minute(s)."
