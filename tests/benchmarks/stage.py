"""A bot's process on a loopback Discord of its own, and people to play it."""

import asyncio
import sqlite3
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from tests.loopback import BotProcess, FakeDiscord
from tests.loopback.messages import PATIENCE

BASELINE = Path(__file__).with_name("baseline_bot.py")
WAGER = "0.02"  # so small that nobody goes broke
READY_AFTER = 2.5  # seconds: discord.py waits 2 for more servers before it is ready
HUNG_AFTER = 1800  # seconds


class Player:
    """Deals and holds, over and over, on one message."""

    def __init__(self, user):
        self.user = user
        self.message = None
        self._label = "Hold"

    async def sit(self):
        self.message = (await self.user.slash("21", wager=WAGER)).message
        self._label = "Hold"
        return self

    def press(self):
        return self.user.press(self.message, self._label)

    async def move(self):
        """Press, and return the seconds until the answer."""
        answer = await self.press()
        self.message = answer.message
        self._label = "Play again" if self._label == "Hold" else "Hold"
        assert self._label in self.message.buttons, f"The move was not made: {self.message}"
        del self.user.discord.interactions[answer.token]  # or a long run would keep them all
        return answer.answered_after

    async def move_until(self, is_done, pause=0.0):
        """The time that each move took."""
        times = []
        while not is_done():
            times.append(await self.move())
            if pause:
                await asyncio.sleep(pause)
        return times


@dataclass
class Stage:
    discord: FakeDiscord
    bot: BotProcess
    database: Path | None = None

    async def seat(self, count):
        """New players, each with a round open."""
        players = []
        while len(players) < count:  # A hundred at a time, to stay within the backlog.
            numbers = range(len(players), min(count, len(players) + 100))
            users = (self.discord.user(f"player{number}") for number in numbers)
            players += await asyncio.gather(*(Player(user).sit() for user in users))
        return players

    def value(self, query):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(query).fetchone()[0]

    async def until(self, query, value):
        """Wait for the bot's work in the background to make the query return this value."""
        async with asyncio.timeout(HUNG_AFTER):
            while self.value(query) != value:
                await asyncio.sleep(0.25)


async def moves_a_second(players, seconds):
    start = time.perf_counter()
    moving = (each.move_until(lambda: time.perf_counter() > start + seconds) for each in players)
    return sum(map(len, await asyncio.gather(*moving))) / (time.perf_counter() - start)


def patient_discord(shards=1):
    """It times a late answer, where the real one would turn it away."""
    return FakeDiscord(shards=shards, deadline=PATIENCE)


@asynccontextmanager
async def started(discord, folder, **settings):
    async with BotProcess(discord, tempfile.mkdtemp(dir=folder), **settings) as bot:
        await asyncio.sleep(READY_AFTER)
        yield bot
        assert "Traceback" not in bot.log, f"The bot logged a fault:\n{bot.log}"
        await bot.stop()


@asynccontextmanager
async def running(folder, database=None):
    """The real bot, on a new database unless one is given."""
    database = database or Path(tempfile.mkdtemp(dir=folder), "bot.db")
    settings = {"database_url": f"sqlite:///{database}", "backups_kept": 0}
    async with patient_discord() as discord, started(discord, folder, **settings) as bot:
        yield Stage(discord, bot, database)


@asynccontextmanager
async def baseline(folder):
    command = [sys.executable, "-P", str(BASELINE)]
    async with patient_discord() as discord, started(discord, folder, command=command) as bot:
        yield Stage(discord, bot)
