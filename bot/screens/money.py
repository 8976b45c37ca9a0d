"""The bankroll, and ledger entries."""

from collections.abc import Sequence

from bot.screens import actions, markup
from bot.screens.markup import WIDTH, block, lines, plain, small
from bot.screens.screen import Button, Screen
from bot.screens.wagers import broke_text, rebuy_row
from core.errors import echo
from core.money import dollars
from core.services.bank import Statement
from core.services.terms import Entry, EntryKind, Kind

# A win's entry includes the wager, so "Won" would disagree with the round's own screen.
_WORDS = {EntryKind.WIN: "Payout", EntryKind.TIE: "Tie", EntryKind.LOSE: "No payout"}


def entries(newest_first: Sequence[Entry]) -> str:
    """Each change and the bankroll after it, under its date."""
    rows = [
        (
            _WORDS.get(EntryKind(entry.kind), entry.kind.title()),
            dollars(entry.amount, signed=True),
            dollars(entry.bankroll),
        )
        for entry in newest_first
    ]
    after_width = max(len(after) for *_, after in rows) + 2
    out, last_day = [], None
    for entry, (word, amount, after) in zip(newest_first, rows, strict=True):
        if (day := markup.day(entry.at)) != last_day:
            out.append(day + ("" if last_day else "Bankroll".rjust(WIDTH - len(day))))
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
        f"In play: {dollars(wager)} {'at a table' if kind is Kind.TABLE else 'in /21'}"
        for kind, wager in statement.wagers.items()
    ]
    latest = entries(statement.latest) if statement.latest else "No games yet. Start with /21."
    body = lines(f"**Bankroll {dollars(funds.bankroll)}**", *wagers, broke_text(funds), latest)
    more = [Button("History", actions.LedgerPage(funds.user_id, 0))] if statement.latest else []
    return Screen(body, [[*rebuy_row(funds), *more]])
