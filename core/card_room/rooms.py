"""Where a server plays in public, in what language, and for what prize."""

from dataclasses import dataclass

from core.card_room import prizes
from core.card_room.announcing import wait_for_news
from core.card_room.news import DAY_POST, WEEK_POST
from core.runtime.app import Caller
from core.runtime.use_cases import read, write
from core.servers.record import record_action
from core.servers.settings import lock_settings, settings_of
from core.storage.transactions import Reader, Writer


@dataclass(frozen=True, slots=True)
class CardRoom:
    channel_id: int | None = None  # None: every channel will do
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
    if not (had_one and channel_id):  # A post that is waiting follows the card room.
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
