"""Choosing a wager, and what to do when there is nothing left to wager."""

from collections.abc import Callable

from bot.features.bank.actions import Rebuy
from bot.framework import markup
from bot.framework.actions import Action
from bot.framework.markup import lines, plain, small
from bot.framework.refusals import wording
from bot.framework.screen import BLUE, GREEN, TYPED_LIMIT, Button, Prompt, Row, Screen
from bot.framework.translation import N_, _
from core.economy.bank import Funds
from core.errors import Refusal
from core.money import BadWager, dollars, parse_wager

_SHARES = {"half": N_("Half {amount}"), "all": N_("All {amount}"), "max": N_("Max {amount}")}
_ROUND_AMOUNTS = [digit * 10**power for power in range(1, 12) for digit in (1, 2, 5)]


def _short(cents: int) -> str:
    return dollars(cents).removesuffix(".00")


def _presets(funds: Funds) -> tuple[dict[int, str], dict[int, str]]:
    """Labels by cents: three round amounts below half the bankroll, then half and all of it."""
    most = min(funds.bankroll, funds.table_limit)
    half = min(funds.bankroll // 2, most)
    amounts = [cents for cents in _ROUND_AMOUNTS if cents < half][-3:]
    shares = {half: _SHARES["half"], most: _SHARES["all" if most == funds.bankroll else "max"]}
    return (
        {cents: _short(cents) for cents in amounts},
        {cents: _(label, amount=_short(cents)) for cents, label in shares.items() if cents},
    )


def rebuy_row(funds: Funds, action: Action | None = None) -> list[Button]:
    rebuy = action or Rebuy(funds.user_id)
    return [Button(_("Rebuy"), rebuy, GREEN)] if funds.is_broke else []


def broke_text(funds: Funds) -> str | None:
    if not funds.is_broke:
        return None
    state = _("You are nearly broke.") if funds.bankroll else _("You are broke.")
    if not funds.rebuy_wait:
        return markup.sentences(state, _("You can rebuy now."))
    wait = markup.duration(funds.rebuy_wait)
    return markup.sentences(state, _("You can rebuy in {duration}.", duration=wait))


def which_bankroll(funds: Funds) -> str | None:
    return small(_("This is your bankroll for this server.")) if funds.is_own else None


def picker(
    funds: Funds,
    lead: str | None,
    choose: Callable[[int], Action],
    other: Action,
    rebuy: Action | None = None,
) -> Screen:
    """`choose` gives the action for an amount, and `other` asks for a typed one."""
    amounts, shares = (
        [Button(label, choose(cents), BLUE) for cents, label in presets.items()]
        for presets in _presets(funds)
    )
    rows: list[Row] = [amounts, [*shares, Button(_("Other…"), other)]] if funds.bankroll else []
    text = lines(
        lead,
        _("**Bankroll {amount}**", amount=dollars(funds.bankroll)),
        broke_text(funds),
        _("How much will you wager?") if funds.bankroll else None,
        small(_("{amount} more is in play.", amount=dollars(funds.in_play)))
        if funds.in_play
        else None,
        which_bankroll(funds),
    )
    return Screen(text, [*rows, rebuy_row(funds, rebuy)])


def refused(why: Refusal) -> str:
    return plain(wording(why))


def rebought(funds: Funds) -> str:
    if not funds.rebuy_wait:
        return _("A fresh start! Next rebuy: now.")
    return _(
        "A fresh start! Next rebuy: in {duration}.", duration=markup.duration(funds.rebuy_wait)
    )


def prompt(title: str, action: Action, funds: Funds | None = None) -> Prompt:
    label = _("Your wager")
    if funds:
        label = _("Wager (you have {amount})", amount=dollars(funds.bankroll))
    return Prompt(title, label, _("5, 2.50, 1k, 25%, half or all"), action)


def suggestions(funds: Funds, typed: str) -> list[tuple[str, str]]:
    """Autocomplete's names and values: what the typed text means, or else the presets."""
    start = typed.strip().lower()
    if not start:
        amounts, shares = _presets(funds)
        return [(label, dollars(cents)) for cents, label in (amounts | shares).items()]
    word = next((word for word in _SHARES if word.startswith(start)), None)
    text = word or typed[:TYPED_LIMIT]
    try:
        amount = dollars(parse_wager(text, funds.bankroll, funds.table_limit))
    except BadWager as why:
        return [(wording(why)[:TYPED_LIMIT], text)]
    return [(_(_SHARES[word], amount=amount) if word else amount, text)]
