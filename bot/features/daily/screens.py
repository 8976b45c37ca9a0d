"""The daily deal's board, and the result that a player can share."""

from dataclasses import replace

from bot.features.daily import actions
from bot.features.help.actions import Start
from bot.features.rankings.actions import ShowLeaderboard
from bot.features.solitaire.actions import ShowBoard
from bot.features.solitaire.screens import BoardScreens, review_button
from bot.framework import markup
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, GREEN, Button, Screen
from bot.framework.translation import _, ngettext
from core.days import date_of
from core.modes.daily import Result, Today
from core.modes.lifecycle import Note
from core.modes.solitaire import Layout
from core.solitaire.scoring import ROWS

_SQUARES = {10: "🟪", 7: "🟩", 5: "🟨", 4: "🟨", 3: "🟧", 2: "🟧", 1: "⬜", 0: "🟥"}


class DailyScreens(BoardScreens):
    is_private = True
    has_hints = False

    def heading(self, shown: Layout) -> str:
        assert shown.day is not None
        return _heading(shown.day)

    def footnote(self, shown: Layout) -> str | None:
        if shown.is_over and shown.note is Note.RESUMED:
            return small(_("One attempt a day. The next deal opens at midnight UTC."))
        return super().footnote(shown)

    def end_buttons(self, shown: Layout) -> list[Button]:
        ranks = Button(_("Leaderboard"), ShowLeaderboard(0, "daily", False, 0))
        share = Button(_("Share"), actions.Share(shown.user_id, shown.game_id), GREEN)
        buttons = [review_button(shown), ranks]
        return buttons if shown.score is None else [share, *buttons]

    def give_up_question(self) -> str:
        return _("**Give up this game?** No score is recorded, and there is no second attempt.")


def todays_board(today: Today) -> Screen:
    """With a button back to yesterday's deal, if that can still be finished."""
    screen = DailyScreens().board(today.layout)
    if not today.unfinished:
        return screen
    back = Button(_("Finish yesterday's"), ShowBoard(today.layout.user_id, today.unfinished))
    return replace(screen, rows=[*screen.rows[:-1], [*screen.rows[-1], back]])


def shared(name: str, result: Result) -> Screen:
    squares, score = [_SQUARES[points] for points in result.hand_points], sum(result.hand_points)
    body = lines(
        _heading(result.day),
        ngettext(
            "**{name}** scored **{count} point**",
            "**{name}** scored **{count} points**",
            score,
            name=markup.name(name),
        ),
        _("{squares} rows", squares="".join(squares[: len(ROWS)])),
        _("{squares} columns", squares="".join(squares[len(ROWS) :])),
        ngettext("Streak: {count} day", "Streak: {count} days", result.streak),
    )
    return Screen(body, [[Button(_("Play today's deal"), Start("daily"), BLUE)]], is_new=True)


def _heading(day: int) -> str:
    return _("**Daily deal · {date}**", date=markup.day(date_of(day)))
