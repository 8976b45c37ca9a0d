"""Posting each piece of news once: claim it, post it, then mark it done."""

from dataclasses import dataclass

from core.card_room.news import DAY_POST, SOURCES, WEEK_POST, News
from core.card_room.schema import Announcement
from core.card_room.turns import TURN, closed_week, latest, next_close, take_turn
from core.modes.daily.mode import closes_at
from core.modes.daily.weekly import WEEK
from core.runtime.use_cases import write
from core.servers.schema import Server
from core.storage.timers import cancel_timer, set_timer
from core.storage.transactions import Writer

LONGEST_WAIT = 600  # seconds between tries


@dataclass(frozen=True, slots=True)
class Claim:
    name: str
    guild_id: int
    channel_id: int
    language: str | None
    news: News
    tried_at: int  # the first try, which may be this one
    tried_for: int  # seconds since then


@write
def claim(tx: Writer, name: str, guild_id: int) -> Claim | None:
    """What to post now. Until it is done it is claimed again, less and less often."""
    server = take_turn(tx, name, guild_id)
    if not server:
        return None
    news, last = SOURCES[name](tx, guild_id), latest(tx, name, guild_id)
    if news and news.period > last.period:
        last = Announcement(guild_id, name, news.period, tx.now)
    if not news or not server.channel_id or news.period != last.period or last.tried_at is None:
        wait_for_news(tx, name, server)
        return None
    tx.put(last)
    tried_for = tx.now - last.tried_at
    set_timer(tx, name, guild_id, tx.now + min(max(TURN, tried_for // 2), LONGEST_WAIT))
    return Claim(name, guild_id, server.channel_id, server.language, news, last.tried_at, tried_for)


@write
def mark_done(tx: Writer, claimed: Claim) -> None:
    """It has been posted, or never will be."""
    name, guild_id, period = claimed.name, claimed.guild_id, claimed.news.period
    if tx.get(Server, guild_id, lock=True) and latest(tx, name, guild_id).period == period:
        tx.put(Announcement(guild_id, name, period))
        set_timer(tx, name, guild_id, tx.now)  # There may be newer news by now.


def wait_for_news(tx: Writer, name: str, server: Server) -> None:
    """A season sets its own timer when it ends."""
    due = {DAY_POST: next_close(tx), WEEK_POST: closes_at(closed_week(tx) + 2 * WEEK - 1)}
    if server.channel_id and name in due:
        set_timer(tx, name, server.guild_id, due[name])
    else:
        cancel_timer(tx, name, server.guild_id)
