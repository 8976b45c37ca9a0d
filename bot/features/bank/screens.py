"""The bankroll, and ledger entries."""

from collections.abc import Sequence

from bot.features.bank.wagers import broke_text, funds_note, rebuy_row
from bot.features.history.actions import LedgerPage
from bot.framework import markup
from bot.framework.features import Features
from bot.framework.markup import lines, plain, small
from bot.framework.screen import Button, Screen
from core.economy.bank import Statement
from core.economy.lines import Line
from core.money import dollars
from core.storage.rows import SHARED, EntryKind
from core.translation import N_, _

REASON_LIMIT = 100  # characters, so that a page of them fits in a message

_ENTRY_LABELS = {
    "start": N_("Start"),
    "wager": N_("Wager"),
    "win": N_("Payout"),  # Not "Won": the amount includes the wager.
    "tie": N_("Tie"),
    "lose": N_("No payout"),
    "refund": N_("Refund"),
    "rebuy": N_("Rebuy"),
    "adjust": N_("Adjustment"),
    "season": N_("New season"),
}


def entries(features: Features, newest_first: Sequence[Line]) -> str:
    """A row for each change: its amount, the bankroll after it, its game and its time."""
    return lines(*(text for line in newest_first for text in (_row(features, line), _reason(line))))


def _row(features: Features, line: Line) -> str:
    entry = line.entry
    amount, after = dollars(entry.amount, signed=True), dollars(entry.bankroll)
    # A split round that is lost as a whole may still pay for one hand.
    kind = EntryKind.WIN if entry.kind == EntryKind.LOSE and entry.amount else entry.kind
    change = f"{_(_ENTRY_LABELS[kind])} **{amount}** → {after}"
    game = [features.modes[line.game_kind].title()] if line.game_kind else []
    return "- " + " · ".join([change, *game, markup.countdown(entry.at)])


def _reason(line: Line) -> str | None:
    entry = line.entry
    if entry.kind != EntryKind.ADJUST:
        return None
    note = " ".join(entry.note.split())
    reason = plain(note if len(note) <= REASON_LIMIT else note[: REASON_LIMIT - 1] + "…")
    if line.admin_name:
        return small(_("By {name}: {reason}", name=markup.name(line.admin_name), reason=reason))
    if entry.economy == SHARED:
        return small(_("By the host: {reason}", reason=reason))
    return small(_("By an admin: {reason}", reason=reason))


def bankroll(features: Features, name: str, statement: Statement) -> Screen:
    funds = statement.funds
    wagers = [
        features.modes[kind].in_play(dollars(cents)) for kind, cents in statement.wagers.items()
    ]
    body = lines(
        _("**Bankroll {amount}**", amount=dollars(funds.bankroll)),
        *wagers,
        broke_text(funds),
        funds_note(funds),
        entries(features, statement.latest)
        if statement.latest
        else _("No games yet. Start with /21."),
    )
    more = [Button(_("History"), LedgerPage(funds.user_id, 0))] if statement.latest else []
    return Screen(body, [[*rebuy_row(funds), *more]], title=_("{name} · Money", name=name))
