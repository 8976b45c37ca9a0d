"""Why a move of casino blackjack cannot be made. After the round, the cause is 21's `HandOver`."""

from dataclasses import dataclass

from core.errors import Refusal
from core.money import dollars
from core.translation import N_, _


class CannotDouble(Refusal):
    _sentence = N_("You can double only on a hand's first two cards.")


class CannotSplit(Refusal):
    _sentence = N_("You can split only your first two cards, if they are of equal value, and once.")


@dataclass(eq=False)
class CannotAfford(Refusal):
    stake: int
    funds: int

    def __str__(self) -> str:
        return _(
            "That move takes another {stake}, and you have {funds}.",
            stake=dollars(self.stake),
            funds=dollars(self.funds),
        )
