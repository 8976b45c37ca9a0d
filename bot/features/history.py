"""/history: a player's past games and ledger, a page at a time."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from discord import app_commands

from bot.features.reviews import ShowReview
from bot.framework import markup
from bot.framework.actions import Action, Owned
from bot.framework.features import Feature, FeatureCog, Features
from bot.framework.markup import lines, plain, small
from bot.framework.offers import MenuEntry
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Button, Menu, Option, Row, Screen, home_button, pager
from core.economy.ledger import Line
from core.history import records
from core.history.records import Bankroll, Page, Source
from core.money import dollars
from core.play.modes import BareRecord, Record
from core.storage.rows import SHARED, Entry, EntryKind
from core.translation import N_, _

REASON_LIMIT = 100  # characters of an adjustment's reason, so that a page fits in a message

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
_STAKE_LABELS = {"double": N_("Double"), "split": N_("Split")}  # by a wager's note

_BANKROLLS = {
    Bankroll.SHARED: N_("Shared bankroll"),
    Bankroll.THIS_SERVER: N_("This server's bankroll"),
    Bankroll.OTHER_SERVER: N_("Another server's bankroll"),
    Bankroll.DELETED: N_("A bankroll that was deleted"),
}


class GamesPage(Owned, code="history.games"):
    page: int


class LedgerPage(Owned, code="history.ledger"):
    page: int


def games(features: Features, owner: int, page: Page[BareRecord]) -> Screen:
    body: list[str | None] = []
    options = []
    for record, source in page.with_sources():
        mode = features.modes[record.kind]
        label = f"#{record.seat.number} {mode.title()}"
        if not isinstance(record, Record):
            body += [f"**{label}** · " + _("called off, and any wager returned"), ""]
            continue
        result = mode.result(record)
        when = markup.day(record.ended_at or record.started_at)
        body += [f"**{label}** · {result}", mode.cards(record), _source_line(source), ""]
        opens = mode.own_page(record) or ShowReview(owner, record.seat.game_id)
        options.append(Option(f"{label} · {result}", opens, when))
    menu = [Menu(_("Review a game…"), options)] if options else []
    return _paged_screen(
        _("Your games"),
        body[:-1] or [_("No finished games yet.")],
        page,
        lambda number: GamesPage(owner, number),
        Button(_("Ledger"), LedgerPage(owner, 0)),
        menu,
    )


def ledger(features: Features, owner: int, page: Page[Line]) -> Screen:
    body: list[str | None] = [_("No games yet.")]
    if page.items:
        body = []
        for source, run in groupby(page.with_sources(), key=lambda pair: pair[1]):
            body += [_source_line(source), entries(features, [line for line, _source in run])]
    return _paged_screen(
        _("Your ledger"),
        body,
        page,
        lambda number: LedgerPage(owner, number),
        Button(_("Games"), GamesPage(owner, 0)),
    )


def entries(features: Features, newest_first: Sequence[Line]) -> str:
    """A row for each change: its amount, the bankroll after it, its game and its time."""
    return lines(
        *(
            text
            for line in newest_first
            for text in (_entry_line(features, line), _reason_line(line))
        )
    )


def _paged_screen(
    title: str,
    body: list[str | None],
    page: Page[Any],
    turn_to: Callable[[int], Action],
    switch: Button,
    *menus: Row,
) -> Screen:
    newer = turn_to(page.number - 1) if page.number else None
    older = turn_to(page.number + 1) if page.number + 1 < page.pages else None
    where = _(
        "Page {number} of {pages}",
        number=markup.number(page.number + 1),
        pages=markup.number(page.pages),
    )
    rows = [*menus, [*pager(newer, older, (_("Newer"), _("Older"))), switch, home_button()]]
    return Screen(
        lines(*body, small(where) if page.pages > 1 else None),
        rows,
        is_private=True,
        title=title,
    )


def _entry_line(features: Features, line: Line) -> str:
    entry = line.entry
    amount, after = dollars(entry.amount, signed=True), dollars(entry.bankroll)
    change = f"{_(_entry_label(entry))} **{amount}** → {after}"
    game = [features.modes[line.game_kind].title()] if line.game_kind else []
    return "- " + " · ".join([change, *game, markup.countdown(entry.at)])


def _entry_label(entry: Entry) -> str:
    if entry.kind == EntryKind.WAGER and entry.note in _STAKE_LABELS:
        return _STAKE_LABELS[entry.note]
    # A split round that is lost as a whole may still pay for one hand.
    is_payout = entry.kind == EntryKind.LOSE and entry.amount
    return _ENTRY_LABELS[EntryKind.WIN if is_payout else entry.kind]


def _source_line(source: Source) -> str | None:
    parts = [_(_BANKROLLS[source.bankroll])] if source.bankroll else []
    if source.is_past_season is not None:
        parts.append(_("An earlier season") if source.is_past_season else _("This season"))
    return small(" · ".join(parts))


def _reason_line(line: Line) -> str | None:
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


class HistoryCog(FeatureCog):
    @app_commands.command(
        name="history",
        description=N_("Look back through your games and every change to your bankroll"),
    )
    async def history_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, lambda responder: self._games(responder, 0), is_private=True)

    @on_press
    async def games(self, responder: Responder, action: GamesPage) -> Answer:
        return await self._games(responder, action.page)

    @on_press
    async def ledger(self, responder: Responder, action: LedgerPage) -> Answer:
        page = await records.ledger_page(self.app, responder.caller, action.page)
        return ledger(self.features, responder.caller.id, page)

    async def _games(self, responder: Responder, page: int) -> Screen:
        return games(
            self.features,
            responder.caller.id,
            await records.games_page(self.app, responder.caller, page),
        )


FEATURE = Feature(
    HistoryCog, home=[MenuEntry(44, N_("History"), lambda owner: GamesPage(owner, 0))]
)
