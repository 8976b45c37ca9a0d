"""Why a move of casino blackjack cannot be made. After the round, the cause is 21's `HandOver`."""

from dataclasses import dataclass

from core.errors import Refusal
from core.money import dollars


class CannotDouble(Refusal):
    _sentence = "You can double only on a hand's first two cards."


class CannotSplit(Refusal):
    _sentence = "You can split only your first two cards, if they are of equal value, and once."


@dataclass(eq=False)
class CannotAfford(Refusal):
    stake: int
    funds: int

    def __str__(self) -> str:
        return f"That move takes another {dollars(self.stake)}, and you have {dollars(self.funds)}."
