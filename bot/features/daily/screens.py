"""The daily deal's board, and the result that a player can share."""

from dataclasses import replace

from bot.features.daily import actions
from bot.features.help.actions import Start
from bot.features.rankings.actions import ShowLeaderboardOn
from bot.features.solitaire.actions import ShowBoard
from bot.features.solitaire.screens import BoardScreens, review_button, score_tone
from bot.framework import markup
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, GREEN, Button, Screen
from core.days import DAY, date_of
from core.modes.daily import Result, Today
from core.modes.daily.mode import closes_at
from core.modes.lifecycle import Note
from core.modes.solitaire import Layout
from core.solitaire.scoring import ROWS
from core.translation import _, ngettext

_SQUARES = {10: "🟪", 7: "🟩", 5: "🟨", 4: "🟨", 3: "🟧", 2: "🟧", 1: "⬜", 0: "🟥"}


class DailyScreens(BoardScreens):
    is_private = True
    has_hints = False

    def title(self, shown: Layout) -> str:
        return _title(markup.name(shown.name), _day(shown))

    def heading(self, shown: Layout) -> str | None:
        if shown.ply or shown.is_over:
            return None
        return markup.sentences(
            _("You have **one attempt**, on the same cards as everyone."), super().heading(shown)
        )

    def footnote(self, shown: Layout) -> str | None:
        day = _day(shown)
        if not shown.is_over:
            closes = _("This deal closes {when}.", when=markup.countdown(closes_at(day)))
            return lines(small(closes), super().footnote(shown))
        opens = _("One attempt a day. Next deal: {when}.", when=markup.countdown((day + 1) * DAY))
        return lines(small(opens), None if shown.note is Note.RESUMED else super().footnote(shown))

    def comparison(self, shown: Layout, score: int) -> str:
        return lines(super().comparison(shown, score), _streak(shown.streak or 1))

    def end_buttons(self, shown: Layout) -> list[Button]:
        ranks = Button(_("Leaderboard"), ShowLeaderboardOn(0, "daily", False, 0, _day(shown)))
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
        ngettext("Scored **{count} point**", "Scored **{count} points**", score),
        _("{squares} rows", squares="".join(squares[: len(ROWS)])),
        _("{squares} columns", squares="".join(squares[len(ROWS) :])),
        _streak(result.streak),
    )
    play = Button(_("Play today's deal"), Start("daily"), BLUE)
    title = _title(name, result.day)
    return Screen(body, [[play]], is_new=True, title=title, tone=score_tone(score))


def _title(name: str, day: int) -> str:
    return _("{name} · Daily deal · {date}", name=name, date=markup.day(date_of(day)))


def _streak(days: int) -> str:
    return ngettext("Streak: {count} day", "Streak: {count} days", days)


def _day(shown: Layout) -> int:
    assert shown.day is not None
    return shown.day
