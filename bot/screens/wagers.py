"""Choosing a wager, and what to do when there is nothing left to wager."""

from collections.abc import Callable

from bot.screens import actions
from bot.screens.markup import lines, plain, small
from bot.screens.screen import BLUE, GREEN, Button, Prompt, Row, Screen
from core.errors import Refusal
from core.money import BadWager, dollars, parse_wager
from core.services.bank import Funds, wait_text

TYPED_LIMIT = 100

_ROUND_AMOUNTS = [digit * 10**power for power in range(1, 12) for digit in (1, 2, 5)]


def _short(cents: int) -> str:
    return dollars(cents).removesuffix(".00")


def _presets(funds: Funds) -> tuple[dict[int, str], dict[int, str]]:
    """Labels by cents: three round amounts below half the bankroll, then half and all of it."""
    most = min(funds.bankroll, funds.table_limit)
    half = min(funds.bankroll // 2, most)
    amounts = [cents for cents in _ROUND_AMOUNTS if cents < half][-3:]
    shares = {half: "Half", most: "All" if most == funds.bankroll else "Max"}
    return (
        {cents: _short(cents) for cents in amounts},
        {cents: f"{word} {_short(cents)}" for cents, word in shares.items() if cents},
    )


def rebuy_row(funds: Funds, action: actions.Action | None = None) -> list[Button]:
    rebuy = action or actions.Rebuy(funds.user_id)
    return [Button("Rebuy", rebuy, GREEN)] if funds.is_broke else []


def broke_text(funds: Funds) -> str | None:
    if not funds.is_broke:
        return None
    when = wait_text(funds.rebuy_wait)
    return f"You are {'nearly ' if funds.bankroll else ''}broke. You can rebuy {when}."


def _picker(
    funds: Funds,
    lead: str | None,
    choose: Callable[[int], actions.Action],
    other: actions.Action,
    rebuy: actions.Action | None = None,
) -> Screen:
    amounts, shares = (
        [Button(label, choose(cents), BLUE) for cents, label in presets.items()]
        for presets in _presets(funds)
    )
    rows: list[Row] = [amounts, [*shares, Button("Other…", other)]] if funds.bankroll else []
    text = lines(
        lead,
        f"**Bankroll {dollars(funds.bankroll)}**",
        broke_text(funds),
        "How much will you wager?" if funds.bankroll else None,
        small(f"{dollars(funds.in_play)} more is in play." if funds.in_play else None),
    )
    return Screen(text, [*rows, rebuy_row(funds, rebuy)])


def solo_picker(funds: Funds, lead: str | None = None) -> Screen:
    owner, after = funds.user_id, funds.last_round
    ask = actions.AskWager(owner, after)
    return _picker(funds, lead, lambda cents: actions.Deal(owner, after, cents), ask)


def table_picker(funds: Funds, lead: str, game: int) -> Screen:
    ask, rebuy = actions.AskJoin(game), actions.TableRebuy(game)
    return _picker(funds, lead, lambda cents: actions.Join(game, cents), ask, rebuy)


def refused(why: Refusal) -> str:
    return plain(str(why))


def rebought(funds: Funds) -> str:
    return f"A fresh start! Next rebuy: {wait_text(funds.rebuy_wait)}."


def prompt(title: str, action: actions.Action, funds: Funds | None = None) -> Prompt:
    label = f"Wager (you have {dollars(funds.bankroll)})" if funds else "Your wager"
    return Prompt(title, label, "5, 2.50, 1k, 25%, half or all", action)


def suggestions(funds: Funds, typed: str) -> list[tuple[str, str]]:
    """Autocomplete's names and values: what the typed text means, or else the presets."""
    start = typed.strip().lower()
    if not start:
        amounts, shares = _presets(funds)
        return [(label, dollars(cents)) for cents, label in (amounts | shares).items()]
    word = next((word for word in ("half", "all", "max") if word.startswith(start)), None)
    text = word or typed[:TYPED_LIMIT]
    try:
        amount = dollars(parse_wager(text, funds.bankroll, funds.table_limit))
    except BadWager as why:
        return [(str(why)[:TYPED_LIMIT], text)]
    return [(f"{word.title()} {amount}" if word else amount, text)]
