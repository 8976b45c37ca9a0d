"""A page of a leaderboard."""

from collections.abc import Sequence

from bot.screens import actions, markup
from bot.screens.markup import lines, small
from bot.screens.screen import Button, Menu, Option, Screen, pager
from core.money import dollars
from core.services.leaderboards import Leaderboard, Standing
from core.services.terms import ACTIVE_DAYS, GRADES_KEPT, GRADES_NEEDED, Board

WINNERS_NAMED = 5

# Each board's title, what it ranks, and how to get on it.
BOARDS = {
    Board.BANKROLL: ("Bankroll", "Money, with wagers in play", "Play a round of /21"),
    Board.STREAK: ("Streak", "Longest run of wins in 21", "Win a round of /21"),
    Board.SOLITAIRE: ("Solitaire", "Best score without hints", "Finish a /solitaire without hints"),
    Board.SKILL: (
        "Skill",
        f"Best moves in the last {GRADES_KEPT} decisions",
        f"Make {GRADES_NEEDED} decisions in /21 without hints",
    ),
    Board.DAILY: ("Daily", "Scores on today's deal", "Finish today's /daily"),
}


def _value(board: Board, value: int) -> str:
    if board is Board.BANKROLL:
        return dollars(value)
    if board is Board.SKILL:
        return markup.percent(value)
    return markup.count(value, "win") if board is Board.STREAK else f"{value} pts"


def _rows(board: Board, standings: Sequence[Standing], viewer: int) -> list[str]:
    """The name comes last, where no length or direction of text can push the figures about."""
    cells = [(f"#{row.rank:,}", _value(board, row.value)) for row in standings]
    width = max((len(rank) + len(value) for rank, value in cells), default=0) + 2
    return [
        f"`{rank}{value.rjust(width - len(rank))}` "
        + (f"**{markup.name(row.name)}**" if row.user_id == viewer else markup.name(row.name))
        for row, (rank, value) in zip(standings, cells, strict=True)
    ]


def _honours(shown: Leaderboard) -> list[str | None]:
    if not shown.honours:
        return []
    if shown.board is Board.BANKROLL:
        return ["", "**Last season**", *_rows(shown.board, shown.honours, 0)]
    names = ", ".join(markup.name(row.name) for row in shown.honours[:WINNERS_NAMED])
    others = " and others" if len(shown.honours) > WINNERS_NAMED else ""
    return ["", f"**Yesterday** · won with {shown.honours[0].value} points by {names}{others}"]


def leaderboard(shown: Leaderboard, viewer: int, in_server: bool, par: int | None) -> Screen:
    title, measure, how = BOARDS[shown.board]
    own = shown.own
    if own:
        you = f"Your rank: **#{own.rank:,}** with {_value(shown.board, own.value)}"
    elif shown.is_hidden:
        you = "You are hidden from global boards. Change that in /privacy."
    else:
        you = f"{how} to get on this board."
    among = "" if shown.is_global else f" Players here in the last {ACTIVE_DAYS} days."
    body = lines(
        f"**{title} leaderboard** · {'global' if shown.is_global else 'this server'}",
        None if par is None else f"Par: the coach scores **{par}** today.",
        *(_rows(shown.board, shown.rows, viewer) or ["Nobody is here yet."]),
        "",
        you,
        *_honours(shown),
        small(f"{measure}.{among}" + (f" Page {shown.page + 1:,}." if shown.page else "")),
    )

    def turn_to(page: int) -> actions.Action:
        return actions.BoardPage(viewer, shown.board, shown.is_global, page)

    back = turn_to(shown.page - 1) if shown.page else None
    buttons = pager(back, turn_to(shown.page + 1) if shown.has_next else None, ("Previous", "Next"))
    if in_server:
        switch = actions.BoardPage(viewer, shown.board, not shown.is_global, 0)
        buttons.append(Button("This server" if shown.is_global else "Global", switch))
    options = [
        Option(
            name, actions.BoardPage(viewer, board, shown.is_global, 0), what, board is shown.board
        )
        for board, (name, what, _) in BOARDS.items()
    ]
    return Screen(body, [[Menu("Switch board", options)], buttons])
