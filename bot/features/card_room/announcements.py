"""How news reads in the card room."""

from bot.features.help.actions import Start
from bot.features.rankings.actions import ShowLeaderboard
from bot.framework import markup
from bot.framework.features import Features
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, Button, Screen
from core.card_room.news import DayNews, News, SeasonNews, WeekNews
from core.days import date_of
from core.rankings.ranking import Standing
from core.translation import _, ngettext

WINNERS_NAMED = 10


def screen(features: Features, news: News) -> Screen:
    if isinstance(news, DayNews):
        return _day(features, news)
    return _week(features, news) if isinstance(news, WeekNews) else _season(features, news)


def _day(features: Features, news: DayNews) -> Screen:
    text = lines(
        *_rows(features, "daily", news.leaders),
        None if news.par is None else _("Par: the coach scored **{par}**.", par=news.par),
        "",
        _("**The whole week**") if news.ends_week else _("**The week so far**"),
        *_rows(features, "weekly", news.week),
        small(_("Your best five daily scores from Monday to Sunday count.")),
    )
    title = _("Daily results · {date}", date=markup.day(date_of(news.period)))
    return Screen(text, [[_play_daily(), _leaderboard("weekly")]], title=title)


def _week(features: Features, news: WeekNews) -> Screen:
    names = [markup.name(winner.name) for winner in news.winners[:WINNERS_NAMED]]
    text = lines(
        ngettext(
            "**{names}** wins the week with {points}.",
            "**{names}** share the week with {points}.",
            len(news.winners),
            names=", ".join(names) + ("…" if len(news.winners) > len(names) else ""),
            points=markup.points(news.winners[0].value),
        ),
        *_rows(features, "weekly", news.leaders),
        small(_("A new week has begun.")),
    )
    title = _("Weekly league · week of {date}", date=markup.day(date_of(news.period)))
    return Screen(text, [[_play_daily()]], title=title)


def _season(features: Features, news: SeasonNews) -> Screen:
    text = lines(
        _("The season ended {when}. Its leaders:", when=markup.countdown(news.ended_at)),
        *_rows(features, "bankroll", news.leaders),
        small(_("Every bankroll here is back at the start.")),
    )
    play = Button(_("Play 21"), Start("21"), BLUE)
    return Screen(text, [[play, _leaderboard("bankroll")]], title=_("Season results"))


def _rows(features: Features, leaderboard: str, standings: list[Standing]) -> list[str]:
    return features.leaderboards[leaderboard].rows(standings)


def _play_daily() -> Button:
    return Button(_("Play today's deal"), Start("daily"), BLUE)


def _leaderboard(name: str) -> Button:
    return Button(_("Leaderboard"), ShowLeaderboard(0, name, False, 0))
