"""When a server's seasons end: by the calendar, or because a manager says so."""

from datetime import timedelta

import sqlalchemy as sa

from core.admin.seasons import close_season, lock_season
from core.days import DAY, date_of
from core.economy.wallets import season_end
from core.errors import Refusal
from core.runtime.app import Caller, read, write
from core.runtime.timers import cancel_timer, set_timer
from core.servers.record import record_action
from core.servers.schema import SeasonLength, Server
from core.servers.settings import lock_settings, require_own, settings_of
from core.storage.schema import timers
from core.storage.transactions import Reader, Writer
from core.translation import N_

END = "season.end"  # a timer, whose subject is the server


class SeasonAlreadyEnded(Refusal):
    _sentence = N_("That season has already ended, so nothing was changed.")


def next_end(length: str, today: int) -> int | None:
    """The next Monday or first of the month, at 00:00 UTC."""
    date = date_of(today)
    if length == SeasonLength.WEEKLY:
        return (today + 7 - date.weekday()) * DAY
    if length == SeasonLength.MONTHLY:
        first = (date.replace(day=1) + timedelta(days=31)).replace(day=1)
        return (today + (first - date).days) * DAY
    return None


def schedule(tx: Writer, server: Server) -> None:
    """Set the timer for the season's end. An economy that is not in use is paused, and has none."""
    if server.is_own and (at := next_end(server.season, tx.today)):
        set_timer(tx, END, server.guild_id, at)
    else:
        cancel_timer(tx, END, server.guild_id)


def scheduled_end(tx: Reader, guild_id: int) -> int | None:
    query = sa.select(timers.c.due_at).filter_by(name=END, subject=guild_id)
    due_at: int | None = tx.query(query).scalar()
    return due_at


@write
def end_when_due(tx: Writer, guild_id: int) -> None:
    """End one season, however many were due to end while the bot was down."""
    server = lock_settings(tx, guild_id)
    due_at = scheduled_end(tx, guild_id)
    if due_at is None or due_at > tx.now:  # Another process was first.
        return
    end = lock_season(tx, guild_id)
    if not end.is_under_way:  # If it is, a manager has just ended this season.
        close_season(tx, end, due_at)
    schedule(tx, server)


@read
def own_season(tx: Reader, guild_id: int) -> tuple[bool, int | None]:
    """Whether the server plays in its own economy, and when its season is due to end."""
    return settings_of(tx, guild_id).is_own, scheduled_end(tx, guild_id)


@read
def current_season(tx: Reader, guild_id: int) -> tuple[Server, int]:
    """The settings, and the number that `reset` needs to end the season now being played."""
    return require_own(settings_of(tx, guild_id)), season_end(tx, guild_id).season


@write
def reset(tx: Writer, admin: Caller, guild_id: int, season: int) -> Server:
    """End the season that was being played when the manager was asked, and no later one."""
    server = require_own(lock_settings(tx, guild_id))
    end = lock_season(tx, guild_id)
    if end.is_under_way or end.season != season:
        raise SeasonAlreadyEnded
    close_season(tx, end, tx.now)
    record_action(tx, server, admin, "reset")
    return server
