"""A card room's announcements. To post one exactly once: claim it, post it, then mark it done.

News that has gone stale is never posted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from core.card_room.leases import (
    LEASE,
    closed_day,
    closed_week,
    latest,
    lock_if_due,
    next_close,
    take_lease,
)
from core.card_room.schema import Announcement
from core.days import DAY
from core.economy.leaders import ANNOUNCE, past_season
from core.modes.daily.leaderboards import DAILY, WEEK, WEEKLY, winners
from core.modes.daily.mode import closes_at, stored_par
from core.rankings.standings import Ranking, Standing
from core.runtime.app import write
from core.runtime.timers import cancel_timer, set_timer
from core.servers.schema import Server
from core.storage.transactions import Reader, Writer

# Timers, whose subject is the server.
DAY_POST, WEEK_POST, SEASON_POST = "card_room.day", "card_room.week", ANNOUNCE

TOP = 3  # places
ROWS_AT_A_TIME = 100
NEWS_DAYS = 3  # how long the end of a week or a season is worth announcing
LONGEST_WAIT = 600  # seconds between tries


@dataclass(frozen=True, slots=True)
class DayNews:
    period: int  # the day
    leaders: list[Standing]
    par: int | None
    week: list[Standing]
    ends_week: bool


@dataclass(frozen=True, slots=True)
class WeekNews:
    period: int  # its Monday
    leaders: list[Standing]
    winners: list[Standing]


@dataclass(frozen=True, slots=True)
class SeasonNews:
    period: int  # its number
    leaders: list[Standing]
    ended_at: int


News: TypeAlias = DayNews | WeekNews | SeasonNews


@dataclass(frozen=True, slots=True)
class Claim:
    name: str
    guild_id: int
    channel_id: int
    language: str | None
    news: News
    tried_at: int  # the first try, which may be this one
    tried_for: int  # seconds since then


def _top(ranking: Ranking) -> list[Standing]:
    """The first places, with everyone who shares the last of them."""
    top: list[Standing] = []
    while more := [row for row in ranking.rows(len(top), ROWS_AT_A_TIME) if row.rank <= TOP]:
        top += more
    return top


def _day_news(tx: Reader, guild_id: int) -> DayNews | None:
    day = closed_day(tx)
    leaders = _top(DAILY.ranking(tx, guild_id, day))
    if not leaders or day != tx.today - 1:
        return None
    par = stored_par(tx, day)
    week = _top(WEEKLY.ranking(tx, guild_id, day))
    return DayNews(day, leaders, par, week, ends_week=WEEKLY.period_of(day + 1) > day)


def _week_news(tx: Reader, guild_id: int) -> WeekNews | None:
    monday = closed_week(tx)
    if tx.today >= monday + WEEK + NEWS_DAYS:
        return None
    leaders = _top(WEEKLY.ranking(tx, guild_id, monday))
    return WeekNews(monday, leaders, winners(tx, guild_id, monday)) if leaders else None


def _season_news(tx: Reader, guild_id: int) -> SeasonNews | None:
    season = past_season(tx, guild_id, guild_id)
    if not season or not season.leaders or tx.now >= season.ended_at + NEWS_DAYS * DAY:
        return None
    return SeasonNews(season.number, season.leaders, season.ended_at)


SOURCES: dict[str, Callable[[Reader, int], News | None]] = {
    DAY_POST: _day_news,
    WEEK_POST: _week_news,
    SEASON_POST: _season_news,
}


@write
def claim(tx: Writer, name: str, guild_id: int) -> Claim | None:
    """What to post now. Until it is marked done it can be claimed again, at growing intervals."""
    server = lock_if_due(tx, name, guild_id)
    if not server:
        return None
    news, last = SOURCES[name](tx, guild_id), latest(tx, name, guild_id)
    if news and news.period > last.period:
        last = Announcement(guild_id, name, news.period, tx.now)
    if not news or not server.channel_id or news.period != last.period or last.tried_at is None:
        wait_for_news(tx, name, server)
        return None
    tried_for = tx.now - last.tried_at
    take_lease(tx, last, min(max(LEASE, tried_for // 2), LONGEST_WAIT))
    return Claim(name, guild_id, server.channel_id, server.language, news, last.tried_at, tried_for)


@write
def mark_done(tx: Writer, claimed: Claim) -> None:
    """It has been posted, or never will be."""
    name, guild_id, period = claimed.name, claimed.guild_id, claimed.news.period
    if tx.get(Server, guild_id, lock=True) and latest(tx, name, guild_id).period == period:
        tx.put(Announcement(guild_id, name, period))
        set_timer(tx, name, guild_id, tx.now)  # There may be newer news by now.


def wait_for_news(tx: Writer, name: str, server: Server) -> None:
    """Set the timer for the next day's or week's news. A season sets its own when it ends."""
    due = {DAY_POST: next_close(tx), WEEK_POST: closes_at(closed_week(tx) + 2 * WEEK - 1)}
    if server.channel_id and name in due:
        set_timer(tx, name, server.guild_id, due[name])
    else:
        cancel_timer(tx, name, server.guild_id)
