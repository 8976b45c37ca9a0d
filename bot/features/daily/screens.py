"""A daily deal's board, its result, and the result as it is shared."""

from dataclasses import replace

from bot.features.help import Start
from bot.features.rankings import ShowLeaderboardOn
from bot.features.solitaire.screens import (
    BoardPresenter,
    BoardScreens,
    ShowBoard,
    review_button,
    score_tone,
)
from bot.framework import markup
from bot.framework.actions import OnGame
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, GREEN, Button, Screen
from core.days import DAY, date_of
from core.modes import daily
from core.modes.daily import Result, Today
from core.modes.solitaire import Layout
from core.play.games import Note
from core.runtime.app import App, Caller
from core.solitaire import SolitaireView
from core.solitaire.scoring import ROWS
from core.translation import _, ngettext

# The square that a shared result shows for a row or column, by its points.
_SQUARES = {10: "🟪", 7: "🟩", 5: "🟨", 4: "🟨", 3: "🟧", 2: "🟧", 1: "⬜", 0: "🟥"}


class Share(OnGame, code="daily.share"): ...


class DailyScreens(BoardScreens):
    is_private = True
    has_hints = False

    def title(self, shown: Layout) -> str:
        return _deal_title(markup.name(shown.name), _deal_day(shown))

    def heading(self, shown: Layout) -> str | None:
        if shown.ply or shown.is_over:
            return None
        return markup.sentences(
            _("You have **one attempt**, on the same cards as everyone."), super().heading(shown)
        )

    def footnote(self, shown: Layout) -> str | None:
        if not shown.is_over:
            closes = _("This deal closes {when}.", when=markup.countdown(shown.deadline))
            return lines(small(closes), super().footnote(shown))
        if shown.is_past:
            opens = _("One attempt a day. A newer deal has opened.")
        else:
            when = markup.countdown((_deal_day(shown) + 1) * DAY)
            opens = _("One attempt a day. Next deal: {when}.", when=when)
        return lines(small(opens), None if shown.note is Note.RESUMED else super().footnote(shown))

    def comparison(self, shown: Layout, score: int) -> str:
        return lines(super().comparison(shown, score), _streak_line(shown.streak or 1))

    def end_buttons(self, shown: Layout) -> list[Button]:
        ranks = Button(_("Leaderboard"), ShowLeaderboardOn(0, "daily", False, 0, _deal_day(shown)))
        share = Button(_("Share"), Share(shown.user_id, shown.game_id), GREEN)
        buttons = [review_button(shown), ranks, *([todays_button()] if shown.is_past else [])]
        return buttons if shown.score is None else [share, *buttons]

    def give_up_question(self) -> str:
        return _("**Give up this game?** No score is recorded, and there is no second attempt.")


class DailyPresenter(BoardPresenter[SolitaireView]):
    mode = daily.MODE
    screens = DailyScreens()

    def title(self) -> str:
        return _("Daily deal")

    async def start(self, app: App, caller: Caller) -> Screen:
        return todays_board(await daily.start(app, caller))


def todays_board(today: Today) -> Screen:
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
        _streak_line(result.streak),
    )
    title = _deal_title(name, result.day)
    return Screen(body, [[todays_button()]], is_new=True, title=title, tone=score_tone(score))


def todays_button() -> Button:
    return Button(_("Play today's deal"), Start("daily"), BLUE)


def _deal_title(name: str, day: int) -> str:
    return _("{name} · Daily deal · {date}", name=name, date=markup.day(date_of(day)))


def _streak_line(days: int) -> str:
    return ngettext("Streak: {count} day", "Streak: {count} days", days)


def _deal_day(shown: Layout) -> int:
    assert shown.day is not None
    return shown.day
