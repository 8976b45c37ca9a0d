"""What a card room has to be told. What is no longer news is never posted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import sqlalchemy as sa

from core.card_room.turns import closed_day, closed_week
from core.days import DAY
from core.economy.past_seasons import ANNOUNCE, past_season
from core.modes.daily.leaderboards import DAILY
from core.modes.daily.schema import dailies
from core.modes.daily.weekly import WEEK, WEEKLY, winners
from core.rankings.ranking import Standing
from core.storage.transactions import Reader

# Timers, whose subject is the server.
DAY_POST, WEEK_POST, SEASON_POST = "card_room.day", "card_room.week", ANNOUNCE

TOP = 3
NEWS_DAYS = 3  # for which the end of a week or a season is news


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


def _of_the_day(tx: Reader, guild_id: int) -> DayNews | None:
    day = closed_day(tx)
    leaders = DAILY.ranking(tx, guild_id, day).rows(0, TOP)
    if not leaders or day != tx.today - 1:
        return None
    par = tx.query(sa.select(dailies.c.par).filter_by(day=day)).scalar()
    week = WEEKLY.ranking(tx, guild_id, day).rows(0, TOP)
    return DayNews(day, leaders, par, week, ends_week=WEEKLY.period_of(day + 1) > day)


def _of_the_week(tx: Reader, guild_id: int) -> WeekNews | None:
    monday = closed_week(tx)
    if tx.today >= monday + WEEK + NEWS_DAYS:
        return None
    leaders = WEEKLY.ranking(tx, guild_id, monday).rows(0, TOP)
    return WeekNews(monday, leaders, winners(tx, guild_id, monday)) if leaders else None


def _of_the_season(tx: Reader, guild_id: int) -> SeasonNews | None:
    season = past_season(tx, guild_id, guild_id)
    if not season or not season.leaders or tx.now >= season.ended_at + NEWS_DAYS * DAY:
        return None
    return SeasonNews(season.number, season.leaders, season.ended_at)


SOURCES: dict[str, Callable[[Reader, int], News | None]] = {
    DAY_POST: _of_the_day,
    WEEK_POST: _of_the_week,
    SEASON_POST: _of_the_season,
}
