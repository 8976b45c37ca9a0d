"""A small Discord on loopback, for driving the real bot as a process of its own.

    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        alice = discord.user("alice", locale="de")
        dealt = (await alice.slash("21", wager="5")).message
        first, second = await asyncio.gather(alice.press(dealt, "Hit"), alice.press(dealt, "Hit"))
        await bot.kill()

A Message is a snapshot, so pressing an old one is a stale press. `discord.latest(message)` is
what the channel shows now, and `discord.history(place)` is all of the channel.

    alice.at(DM)                     act in another place                      places.py
    discord.guild()                  roles, members, channels and permissions  guilds.py
    discord.faults.refuse_edits()    refusals, outages and rate limits         faults.py
    discord.gateway.go_down()        a lost connection                         gateway.py
    discord.clock.advance(seconds)   Discord's time, by which tokens expire    clock.py
    discord.dms(alice)               the DMs that the bot has sent her         server.py
    discord.redeliver(interaction)   the same interaction a second time        server.py

To keep every request's body as JSON, name a folder in LOOPBACK_RECORD.
"""

from tests.loopback import errors
from tests.loopback.guilds import Guild, Role
from tests.loopback.interactions import Interaction
from tests.loopback.messages import Message
from tests.loopback.payloads import TOKEN
from tests.loopback.places import (
    COMMANDS_ONLY,
    DM,
    GROUP_DM,
    OTHER_SERVER,
    PRIVATE_THREAD,
    SERVER,
    USER_INSTALLED,
    Place,
)
from tests.loopback.process import BotProcess, until
from tests.loopback.server import FakeDiscord
from tests.loopback.users import User

__all__ = [
    "COMMANDS_ONLY",
    "DM",
    "GROUP_DM",
    "OTHER_SERVER",
    "PRIVATE_THREAD",
    "SERVER",
    "TOKEN",
    "USER_INSTALLED",
    "BotProcess",
    "FakeDiscord",
    "Guild",
    "Interaction",
    "Message",
    "Place",
    "Role",
    "User",
    "errors",
    "until",
]
