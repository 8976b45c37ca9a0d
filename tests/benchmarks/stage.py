"""A bot's process on a loopback Discord of its own, and people to play it."""

import asyncio
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from tests.loopback import BotProcess, FakeDiscord

HERE = Path(__file__).parent
WAGER = "0.02"  # so small that nobody goes broke
READY_AFTER = 2.5  # seconds: discord.py waits 2 for more servers before it is ready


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
        assert not self.message.is_private, f"The move was refused: {self.message}"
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
    database: Path

    async def seat(self, count):
        """New players, each with a round open."""
        players = []
        while len(players) < count:  # A hundred at a time, to stay within the backlog.
            numbers = range(len(players), min(count, len(players) + 100))
            users = (self.discord.user(f"player{number}") for number in numbers)
            players += await asyncio.gather(*(Player(user).sit() for user in users))
        return players

    def ungraded(self):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute("SELECT count(*) FROM seats WHERE ungraded").fetchone()[0]

    async def graded(self, patience=60):
        """Wait until no round is left to grade, and return the seconds that it took."""
        start = time.perf_counter()
        while self.ungraded():
            assert time.perf_counter() - start < patience, "Grading did not catch up."
            await asyncio.sleep(0.1)
        return time.perf_counter() - start


@asynccontextmanager
async def running(folder, database=None, script=()):
    """The real bot on a new database, unless another database or script is given."""
    home = Path(tempfile.mkdtemp(dir=folder))
    database = database or home / "bot.db"
    command = script and [sys.executable, "-P", str(HERE / script[0]), *script[1:]]
    async with (
        FakeDiscord() as discord,
        BotProcess(
            discord, home, command=command, database_url=f"sqlite:///{database}", backups_kept=0
        ) as bot,
    ):
        await asyncio.sleep(READY_AFTER)
        yield Stage(discord, bot, database)
        assert "Traceback" not in bot.log, f"The bot logged a fault:\n{bot.log}"
        await bot.stop()


@asynccontextmanager
async def baseline_of(stage, folder):
    """A bot that stores nothing, and replays the two messages of a round played on `stage`."""
    (player,) = await stage.seat(1)
    dealt = player.message
    await player.move()
    messages = folder / "messages.json"
    messages.write_text(json.dumps([dealt.data, player.message.data]))
    async with running(folder, script=("baseline_bot.py", str(messages))) as bare:
        yield bare
