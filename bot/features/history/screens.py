"""A player's past games and ledger, a page at a time."""

from collections.abc import Callable
from typing import Any

from bot.features.bank.screens import entries
from bot.features.bank.wagers import OWN_BANKROLL
from bot.features.history import actions
from bot.features.reviews.actions import ShowReview
from bot.framework import markup
from bot.framework.actions import Action
from bot.framework.features import Features
from bot.framework.markup import lines, small
from bot.framework.screen import (
    Button,
    Menu,
    Option,
    Row,
    Screen,
    pager,
)
from core.economy.lines import Line
from core.modes.contract import BareRecord, Record
from core.players.history import Page
from core.storage.rows import SHARED
from core.translation import _


def _screen(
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
    rows = [*menus, [*pager(newer, older, (_("Newer"), _("Older"))), switch]]
    return Screen(
        lines(*body, small(where) if page.pages > 1 else None),
        rows,
        is_private=True,
        title=title,
    )


def games(features: Features, owner: int, page: Page[BareRecord]) -> Screen:
    body: list[str | None] = []
    options = []
    for record in page.items:
        mode = features.modes[record.kind]
        label = f"#{record.seat.number} {mode.title()}"
        if not isinstance(record, Record):
            body += [f"**{label}** · " + _("called off, and any wager returned"), ""]
            continue
        result = mode.result(record)
        when = markup.day(record.ended_at or record.started_at)
        body += [f"**{label}** · {result}", mode.cards(record), ""]
        review = ShowReview(owner, record.seat.game_id)
        options.append(Option(f"{label} · {result}", review, when))
    menu = [Menu(_("Review a game…"), options)] if options else []
    return _screen(
        _("Your games"),
        body[:-1] or [_("No finished games yet. Try /21 or /solitaire.")],
        page,
        lambda number: actions.GamesPage(owner, number),
        Button(_("Ledger"), actions.LedgerPage(owner, 0)),
        menu,
    )


def ledger(features: Features, owner: int, page: Page[Line]) -> Screen:
    body: list[str | None] = [_("No games yet. Start with /21.")]
    if page.items:
        is_own = page.items[0].entry.economy != SHARED
        body = [entries(features, page.items), small(_(OWN_BANKROLL)) if is_own else None]
    return _screen(
        _("Your ledger"),
        body,
        page,
        lambda number: actions.LedgerPage(owner, number),
        Button(_("Games"), actions.GamesPage(owner, 0)),
    )
