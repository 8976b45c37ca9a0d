"""Why a rebuy is refused. `rebuy_at` is when the wait for the next one ends, if there is one."""

from dataclasses import dataclass

from core.errors import Countdown, Refusal
from core.money import dollars
from core.translation import N_, _


@dataclass(eq=False)
class MoneyInPlay(Refusal):
    in_play: int
    rebuy_at: int | None

    def __str__(self) -> str:
        return _("You have {amount} in play. Finish that first.", amount=dollars(self.in_play))

    def when_to_retry(self, countdown: Countdown) -> str | None:
        return _next_rebuy(countdown(self.rebuy_at)) if self.rebuy_at else None


@dataclass(eq=False)
class NotBroke(Refusal):
    bankroll: int
    broke_below: int
    rebuy_at: int | None

    def __str__(self) -> str:
        return _(
            "You still have {amount}. A rebuy is for when you have less than {limit}.",
            amount=dollars(self.bankroll),
            limit=dollars(self.broke_below),
        )

    def when_to_retry(self, countdown: Countdown) -> str | None:
        return _next_rebuy(countdown(self.rebuy_at)) if self.rebuy_at else None


@dataclass(eq=False)
class RebuyTooSoon(Refusal):
    rebuy_at: int
    _sentence = N_("Not yet.")

    def when_to_retry(self, countdown: Countdown) -> str | None:
        meanwhile = _("Solitaire is free in the meantime: /solitaire")
        return f"{_next_rebuy(countdown(self.rebuy_at))} {meanwhile}"


@dataclass
class NotAnAdjustment(Refusal):
    typed: str
    highest: int
    _sentence = N_(
        "Give an amount in dollars other than 0, such as 5 or -2.50. Nothing was changed."
    )


@dataclass
class BadReason(Refusal):
    limit: int
    _sentence = N_("Give a reason of 1 to {limit} characters, on one line.")


@dataclass
class BelowZero(Refusal):
    bankroll: int

    def __str__(self) -> str:
        return _(
            "Their bankroll is {amount}, and cannot go below $0.00.", amount=dollars(self.bankroll)
        )


@dataclass
class AboveHighest(Refusal):
    highest: int

    def __str__(self) -> str:
        return _("A bankroll cannot be raised above {amount}.", amount=dollars(self.highest))


def _next_rebuy(when: str) -> str:
    return _("Your next rebuy is possible {when}.", when=when)
