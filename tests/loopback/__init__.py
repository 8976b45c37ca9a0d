"""A small Discord on loopback, for driving the real bot as a process of its own.

    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        alice = discord.user("alice")
        dealt = (await alice.slash("21", wager="5")).message
        first, second = await asyncio.gather(alice.press(dealt, "Hit"), alice.press(dealt, "Hit"))
        await bot.kill()

A Message is a snapshot, so pressing an old one is a stale press. `discord.latest(message)` is
what the channel shows now.
"""

from tests.loopback.messages import Interaction, Message
from tests.loopback.payloads import DM, OTHER_SERVER, SERVER, TOKEN, USER_INSTALLED, Place
from tests.loopback.process import BotProcess, until
from tests.loopback.server import FakeDiscord
from tests.loopback.users import User

__all__ = [
    "DM",
    "OTHER_SERVER",
    "SERVER",
    "TOKEN",
    "USER_INSTALLED",
    "BotProcess",
    "FakeDiscord",
    "Interaction",
    "Message",
    "Place",
    "User",
    "until",
]
