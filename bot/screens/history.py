"""A player's past games and ledger, a page at a time."""

from collections.abc import Callable
from typing import Any

from bot.screens import actions, markup, money
from bot.screens.markup import lines, small
from bot.screens.screen import Button, Menu, Option, Row, Screen, pager
from core.cards import Hand
from core.money import dollars
from core.services.records import Page, Record
from core.services.terms import Entry, Kind
from core.twentyone import Game21View, text

KINDS = {
    Kind.TWENTYONE: "Game of 21",
    Kind.TABLE: "Table",
    Kind.SOLITAIRE: "Solitaire",
    Kind.DAILY: "Daily deal",
}


def result(record: Record) -> str:
    if (gain := record.gain) is not None:
        return f"{'won' if gain > 0 else 'lost'} {dollars(abs(gain))}" if gain else "tied"
    score = record.seat.score
    return "unfinished" if score is None else markup.count(score, "point")


def _cards(record: Record) -> str:
    view = record.view
    if isinstance(view, Game21View):
        hand = text.hand_text(view.players[record.seat_index].hand)
        return f"`{hand}` vs `{text.dealer_text(view)}`"
    placed = Hand(card for _, card in sorted(view.board.items())) if view else None
    return f"`{placed}`" if placed else "No cards placed"


def _screen(
    title: str,
    body: list[str | None],
    page: Page[Any],
    turn_to: Callable[[int], actions.Action],
    switch: Button,
    *menus: Row,
) -> Screen:
    newer = turn_to(page.number - 1) if page.number else None
    older = turn_to(page.number + 1) if page.number + 1 < page.pages else None
    where = small(f"Page {page.number + 1:,} of {page.pages:,}" if page.pages > 1 else None)
    rows = [*menus, [*pager(newer, older, ("Newer", "Older")), switch]]
    return Screen(lines(f"**{title}**", *body, where), rows, is_private=True)


def games(owner: int, page: Page[Record]) -> Screen:
    body: list[str | None] = []
    options = []
    for record in page.items:
        label = f"#{record.seat.number} {KINDS[record.kind]}"
        when = markup.day(record.ended_at or record.started_at)
        body += [f"**{label}** · {result(record)}", _cards(record)]
        review = actions.ShowReview(owner, record.seat.game_id)
        options.append(Option(f"{label} · {result(record)}", review, when))
    menu = [Menu("Review a game…", options)] if options else []
    return _screen(
        "Your games",
        body or ["No finished games yet. Try /21 or /solitaire."],
        page,
        lambda number: actions.GamesPage(owner, number),
        Button("Ledger", actions.LedgerPage(owner, 0)),
        menu,
    )


def ledger(owner: int, page: Page[Entry]) -> Screen:
    body: list[str | None] = ["Nothing yet. You start with $20.00."]
    if page.items:
        body = [money.entries(page.items), *money.reasons(page.items)]
    return _screen(
        "Your ledger",
        body,
        page,
        lambda number: actions.LedgerPage(owner, number),
        Button("Games", actions.GamesPage(owner, 0)),
    )
