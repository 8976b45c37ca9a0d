"""Where a server plays in public, in what language, and for what prize."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.card_room import prizes
from core.card_room.leases import latest
from core.card_room.news import DAY_POST, SOURCES, WEEK_POST, wait_for_news
from core.card_room.schema import Stage, awards
from core.runtime.app import Caller, Progress, read, write
from core.runtime.findings import Findings, Report, stream
from core.servers.record import record_action
from core.servers.schema import PRIZE, servers
from core.servers.settings import lock_settings, settings_of
from core.storage.schema import timers
from core.storage.transactions import Reader, Writer


@dataclass(frozen=True, slots=True)
class CardRoom:
    channel_id: int | None = None  # None: any channel
    language: str | None = None  # None: the server's Discord locale


@read
def card_room(tx: Reader, guild_id: int) -> CardRoom:
    server = settings_of(tx, guild_id)
    return CardRoom(server.channel_id, server.language)


@write
def set_channel(tx: Writer, admin: Caller, guild_id: int, channel_id: int | None) -> None:
    server = lock_settings(tx, guild_id)
    had_one, server.channel_id = server.channel_id, channel_id
    record_action(tx, server, admin, "channel", channel=channel_id)
    if had_one != channel_id:
        for name in SOURCES:
            if (post := latest(tx, name, guild_id)).tried_at:  # It may be in the old channel.
                post.tried_at = None
    if not (had_one and channel_id):  # If it only moved, a waiting post goes to the new channel.
        for name in (DAY_POST, WEEK_POST):
            wait_for_news(tx, name, server)


@write
def set_language(tx: Writer, admin: Caller, guild_id: int, language: str | None) -> None:
    server = lock_settings(tx, guild_id)
    server.language = language
    record_action(tx, server, admin, "language", language=language)


@write
def set_prize(
    tx: Writer, admin: Caller, guild_id: int, role_id: int | None, role_name: str | None
) -> None:
    """The caller has checked that the admin may give this role."""
    server = lock_settings(tx, guild_id)
    if role_id != server.prize_role_id:
        server.prize_role_id = role_id
        prizes.start_next_monday(tx, guild_id)
    record_action(tx, server, admin, "prize", prize=role_name)


def check_timers(tx: Reader, report: Report, progress: Progress) -> None:
    progress("Checking card rooms", 0, None)
    server = servers.c
    has_room = server.channel_id.is_not(None)
    has_awards = sa.exists().where(awards.c.guild_id == server.guild_id)
    has_prize = server.prize_role_id.is_not(None) | has_awards
    for name, is_needed in ((DAY_POST, has_room), (WEEK_POST, has_room), (PRIZE, has_prize)):
        is_set = sa.exists().where(timers.c.name == name, timers.c.subject == server.guild_id)
        with stream(tx, sa.select(server.guild_id).where(is_needed, ~is_set)) as rows:
            for (guild_id,) in rows:
                Findings(report, f"Server {guild_id}").add(f"its timer {name} is missing")
    with stream(tx, awards.select().where(awards.c.stage.not_in(list(Stage)))) as rows:
        for award in rows:
            findings = Findings(report, f"Server {award.guild_id}")
            findings.add(f"the prize of player {award.user_id} is at no known stage")
