"""Ids, places, and the least JSON that discord.py accepts for each kind of object."""

import itertools
import time
from dataclasses import dataclass

TOKEN = "loopback.bot-token.that-must-stay-out-of-logs"
APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL = 64
PERMISSIONS = str(0x8000_CC00)  # view, send, embed, attach and use commands
LONG_AGO = "2025-01-01T00:00:00+00:00"

_DISCORD_EPOCH = 1_420_070_400_000
_serial = itertools.count()


def snowflake():
    """A new id that holds the current time."""
    return (int(time.time() * 1000) - _DISCORD_EPOCH) << 22 | next(_serial) % (1 << 22)


@dataclass(frozen=True)
class Place:
    """A channel. Without `has_bot`, the user has brought the app along as a user install."""

    guild_id: int | None
    channel_id: int
    has_bot: bool = True

    def shard(self, count):
        return (self.guild_id >> 22) % count if self.guild_id else 0


# With two shards, SERVER is on shard 0 and OTHER_SERVER on shard 1.
SERVER = Place(200_000_000_000 << 22, 800_000_000_000_000_001)
OTHER_SERVER = Place(200_000_000_001 << 22, 800_000_000_000_000_002)
USER_INSTALLED = Place(200_000_000_002 << 22, 800_000_000_000_000_003, has_bot=False)
DM = Place(None, 800_000_000_000_000_004)


def user(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION_ID, "Twenty-One") | {"bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Twenty-One",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1, "host"),
    "verify_key": "",
    "flags": 0,
}


def member(nick=None):
    return {
        "nick": nick,
        "roles": [],
        "joined_at": LONG_AGO,
        "flags": 0,
        "permissions": PERMISSIONS,
    }


def channel(place):
    if place.guild_id is None:
        return {"id": str(place.channel_id), "type": 1}
    return {
        "id": str(place.channel_id),
        "guild_id": str(place.guild_id),
        "type": 0,
        "name": "cards",
        "position": 0,
    }


def guild(place):
    everyone = {
        "id": str(place.guild_id),
        "name": "@everyone",
        "permissions": PERMISSIONS,
        "colors": {"primary_color": 0},
    }
    return {
        "id": str(place.guild_id),
        "name": "Card Club",
        "unavailable": False,
        "member_count": 1,
        "roles": [everyone],
        "channels": [channel(place)],
        "members": [member() | {"user": BOT}],
    }


def blank_message(place, flags):
    return {
        "id": str(snowflake()),
        "channel_id": str(place.channel_id),
        "author": BOT,
        "type": 20,
        "flags": flags,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
    }


def interaction(interaction_id, token, kind, data, person, place):
    owner = {"0": str(place.guild_id or 0)} if place.has_bot else {"1": str(person.id)}
    payload = {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "data": data,
        "token": token,
        "version": 1,
        "locale": "en-US",
        "channel": channel(place),
        "channel_id": str(place.channel_id),
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 * 1024 * 1024,
        "authorizing_integration_owners": owner,
    }
    who = user(person.id, person.name)
    if place.guild_id is None:
        return payload | {"context": 1 if place.has_bot else 2, "user": who}
    return payload | {
        "context": 0,
        "guild_id": str(place.guild_id),
        "member": member(person.nick) | {"user": who},
    }
