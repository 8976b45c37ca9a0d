"""Why a wager or a rebuy is refused."""

from bot.framework import markup
from bot.framework.refusals import add_wordings, when_to_retry, wording
from bot.framework.translation import N_, _
from core.economy.refusals import MoneyInPlay, NotBroke, RebuyTooSoon
from core.errors import Refusal
from core.modes.refusals import OtherEconomy
from core.money import (
    ExceedsFunds,
    NotANumber,
    NotPositive,
    OverTableLimit,
    TooManyDecimals,
    dollars,
)

EXAMPLE_WAGER = 500

add_wordings(
    {
        NotANumber: N_("You entered {typed}. This is not a valid number."),
        TooManyDecimals: N_("A wager has at most two decimal places."),
        NotPositive: N_("Your wager must be more than $0.00."),
        OtherEconomy: N_("That wager was for another bankroll, so no round was dealt."),
        RebuyTooSoon: N_("Not yet."),
    }
)


@wording.register
def _exceeds_funds(refusal: ExceedsFunds) -> str:
    return _(
        "Your wager exceeds your funds. Enter an amount less than or equal to {amount}",
        amount=dollars(refusal.bankroll),
    )


@wording.register
def _over_table_limit(refusal: OverTableLimit) -> str:
    return _(
        "The table limit is {amount}. Enter that amount or less.", amount=dollars(refusal.limit)
    )


def wager_advice(refusal: Refusal) -> str | None:
    """Why a wager was refused, or one that would be taken."""
    match refusal:
        case NotANumber(most=0) | TooManyDecimals(most=0) | NotPositive(most=0) | ExceedsFunds(0):
            return _("You have nothing left to wager.")
        case NotANumber(typed="", most=most):
            return markup.sentences(_("The wager was blank."), _example(most))
        case NotPositive(most=most, share_of=int(bankroll)):
            cause = _("That share of {amount} is less than a cent.", amount=dollars(bankroll))
            return markup.sentences(cause, _example(most))
        case NotANumber(most=most) | TooManyDecimals(most=most) | NotPositive(most=most):
            return _example(most)
        case ExceedsFunds() | OverTableLimit():
            return _("Try `max` to wager as much as you can.")
    return None


def _example(most: int) -> str:
    return _("Try an amount such as `{amount}`.", amount=dollars(min(most, EXAMPLE_WAGER)))


@wording.register
def _money_in_play(refusal: MoneyInPlay) -> str:
    return _("You have {amount} in play. Finish that first.", amount=dollars(refusal.in_play))


@wording.register
def _not_broke(refusal: NotBroke) -> str:
    return _(
        "You still have {amount}. A rebuy is for when you have less than {limit}.",
        amount=dollars(refusal.bankroll),
        limit=dollars(refusal.broke_below),
    )


@when_to_retry.register
def _still_has_money(refusal: MoneyInPlay | NotBroke) -> str | None:
    return _next_rebuy(refusal.rebuy_at) if refusal.rebuy_at else None


@when_to_retry.register
def _too_soon(refusal: RebuyTooSoon) -> str:
    meanwhile = _("Solitaire is free in the meantime: /solitaire")
    return markup.sentences(_next_rebuy(refusal.rebuy_at), meanwhile)


def _next_rebuy(at: int) -> str:
    return _("Your next rebuy is possible {when}.", when=markup.countdown(at))
