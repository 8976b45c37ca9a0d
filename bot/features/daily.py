"""/daily: one Solitaire deck for everyone, its result to share, and its two leaderboards.

The Solitaire cog handles the moves.
"""

from collections.abc import Sequence
from dataclasses import replace

from discord import app_commands

from bot.features.help import Start
from bot.features.rankings import ShowLeaderboardOn
from bot.features.solitaire.coaching import BoardReviews
from bot.features.solitaire.screens import (
    BoardPresenter,
    BoardScreens,
    ShowBoard,
    review_button,
    score_tone,
    short_points,
)
from bot.framework import markup
from bot.framework.actions import OnGame
from bot.framework.features import Feature, FeatureCog, Features, HelpPage
from bot.framework.languages import speaking
from bot.framework.markup import lines, small
from bot.framework.presenters import LeaderboardPresenter, winner_names
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import BLUE, GREEN, Button, Screen
from core.days import DAY, date_of
from core.modes import daily
from core.modes.daily import Result, Today
from core.modes.solitaire import Layout
from core.play.games import Note
from core.rankings.leaderboards import LeaderboardPage
from core.rankings.standings import Standing
from core.runtime.app import App, Caller
from core.solitaire import SolitaireView
from core.solitaire.scoring import ROWS
from core.translation import N_, _, ngettext

# The square that a shared result shows for a row or column, by its points.
_SQUARES = {10: "🟪", 7: "🟩", 5: "🟨", 4: "🟨", 3: "🟧", 2: "🟧", 1: "⬜", 0: "🟥"}


class Share(OnGame, code="daily.share"): ...


# Screens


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
        buttons = [review_button(shown), ranks, *([_todays_button()] if shown.is_past else [])]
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
    return Screen(body, [[_todays_button()]], is_new=True, title=title, tone=score_tone(score))


def _todays_button() -> Button:
    return Button(_("Play today's deal"), Start("daily"), BLUE)


def _deal_title(name: str, day: int) -> str:
    return _("{name} · Daily deal · {date}", name=name, date=markup.day(date_of(day)))


def _streak_line(days: int) -> str:
    return ngettext("Streak: {count} day", "Streak: {count} days", days)


def _deal_day(shown: Layout) -> int:
    assert shown.day is not None
    return shown.day


# Help and leaderboards


class DailyHelp(HelpPage):
    name = "daily"
    order = 35

    def title(self) -> str:
        return _("Daily deal")

    def summary(self) -> str:
        return _("One Solitaire deal a day, the same for everyone")

    def text(self, features: Features) -> str:
        return lines(
            _("`/daily` is Solitaire on the same cards for everyone. Only you see your board."),
            _("- You have one attempt, with no hints. Giving up uses it."),
            _("- A new deal opens at midnight UTC. An open game has one more hour."),
            _("- Your streak counts the days in a row on which you finished."),
            _("- **Share** posts your score, once in each server, and gives no card away."),
            _("- **Leaderboard** shows the day's scores, and par: what the coach scores."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [_todays_button()]


class DailyLeaderboard(LeaderboardPresenter):
    name = N_("daily")
    order = 50

    def title(self) -> str:
        return _("Daily")

    def caption(self) -> str:
        return _("Scores on the day's deal")

    def how_to_join(self) -> str:
        return _("Finish today's /daily to get on this board.")

    def format_value(self, value: int) -> str:
        return short_points(value)

    async def headline(self, app: App, caller: Caller, shown: LeaderboardPage) -> str | None:
        par, date = await daily.par(app, shown.day), markup.day(date_of(shown.day))
        if par is None:
            return date
        return _("{date} · Par: the coach scores **{par}**.", date=date, par=par)

    async def why_absent(self, app: App, caller: Caller, shown: LeaderboardPage) -> str:
        if shown.is_past:
            return _("You have no score here for that day.")
        if await daily.is_attempt_used(app, caller):
            return _(
                "Your attempt at today's deal is used. The next deal opens {when}.",
                when=markup.countdown((shown.day + 1) * DAY),
            )
        return self.how_to_join()

    def honours(self, standings: Sequence[Standing]) -> list[str]:
        line = ngettext(
            "**Yesterday** · won with {count} point by {names}",
            "**Yesterday** · won with {count} points by {names}",
            standings[0].value,
            names=winner_names(standings),
        )
        return [line]


class WeeklyLeaderboard(LeaderboardPresenter):
    name = N_("weekly")
    order = 55

    def title(self) -> str:
        return _("Weekly")

    def caption(self) -> str:
        return _("Best five daily scores from Monday to Sunday, UTC")

    def how_to_join(self) -> str:
        return _("Finish a /daily this week to get on this board.")

    def format_value(self, value: int) -> str:
        return short_points(value)

    def honours(self, standings: Sequence[Standing]) -> list[str]:
        line = ngettext(
            "**Last week** · won with {count} point by {names}",
            "**Last week** · won with {count} points by {names}",
            standings[0].value,
            names=winner_names(standings),
        )
        return [line]


# Commands


class DailyCog(FeatureCog):
    @app_commands.command(
        name="daily",
        description=N_(
            "Play today's Solitaire deal: the same cards for everyone, one attempt each"
        ),
    )
    async def daily_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._start, is_private=True)

    @on_press
    async def share(self, responder: Responder, action: Share) -> Answer:
        caller = responder.caller
        place_id = caller.guild_id or responder.interaction.channel_id or 0
        result = await daily.share(self.app, caller, action.game, place_id)
        interaction, is_posted = responder.interaction, False
        with speaking(
            responder.card_room.language or interaction.guild_locale or interaction.locale
        ):
            post = shared(responder.name, result)
        try:
            is_posted = await responder.publish(post)
        finally:
            if not is_posted:
                await daily.unshare(self.app, caller, result.day, place_id)
        return None

    async def _start(self, responder: Responder) -> Screen:
        return todays_board(await daily.start(self.app, responder.caller))


FEATURE = Feature(
    DailyCog,
    help=[DailyHelp()],
    modes=[DailyPresenter()],
    reviews=[BoardReviews(daily.MODE)],
    leaderboards=[DailyLeaderboard(), WeeklyLeaderboard()],
)
