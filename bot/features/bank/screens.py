"""The bankroll, and ledger entries."""

from collections.abc import Sequence

from bot.features.bank.wagers import broke_text, rebuy_row
from bot.features.history.actions import LedgerPage
from bot.framework import markup
from bot.framework.markup import WIDTH, block, lines, plain, small
from bot.framework.modes import presenter_for
from bot.framework.screen import (
    Button,
    Screen,
)
from bot.framework.translation import N_, _
from core.economy.bank import Statement
from core.errors import echo
from core.money import dollars
from core.storage.rows import Entry

_ENTRY_LABELS = {
    "start": N_("Start"),
    "wager": N_("Wager"),
    "win": N_("Payout"),  # Not "Won": the amount includes the wager.
    "tie": N_("Tie"),
    "lose": N_("No payout"),
    "refund": N_("Refund"),
    "rebuy": N_("Rebuy"),
    "adjust": N_("Adjust"),
    "season": N_("Season"),
}


def entries(newest_first: Sequence[Entry]) -> str:
    """Each change and the bankroll after it, under its date."""
    rows = [
        (
            _(_ENTRY_LABELS[entry.kind]),
            dollars(entry.amount, signed=True),
            dollars(entry.bankroll),
        )
        for entry in newest_first
    ]
    after_width = max(len(after) for _label, _amount, after in rows) + 2
    out, last_day = [], None
    for entry, (word, amount, after) in zip(newest_first, rows, strict=True):
        if (day := markup.day(entry.at)) != last_day:
            out.append(day + ("" if last_day else _("Bankroll").rjust(WIDTH - len(day))))
            last_day = day
        room = WIDTH - len(word) - after_width
        if len(amount) < room:
            out.append(word + amount.rjust(room) + after.rjust(after_width))
        else:
            out += [f"{word} {amount}", after.rjust(WIDTH)]
    return block(*out)


def reasons(newest_first: Sequence[Entry]) -> list[str | None]:
    """The host's reasons for any adjustments."""
    return [
        small(f"{dollars(entry.amount, signed=True)}: {plain(echo(entry.note))}")
        for entry in newest_first
        if entry.note
    ]


def bankroll(statement: Statement) -> Screen:
    funds = statement.funds
    wagers = [
        presenter_for(kind).in_play(dollars(cents)) for kind, cents in statement.wagers.items()
    ]
    body = lines(
        _("**Bankroll {amount}**", amount=dollars(funds.bankroll)),
        *wagers,
        broke_text(funds),
        entries(statement.latest) if statement.latest else _("No games yet. Start with /21."),
    )
    more = [Button(_("History"), LedgerPage(funds.user_id, 0))] if statement.latest else []
    return Screen(body, [[*rebuy_row(funds), *more]])
