"""A server with a card room, whose bots, players and Discord share a clock that can jump."""

import asyncio
import sys
import time
from pathlib import Path

from core.days import DAY
from core.modes import daily
from core.runtime.app import Caller
from tests.loopback.messages import PATIENCE
from tests.support import fill_board, rows

HOUR = 3600
WORSE, BEST = range(1, 17), range(16, 0, -1)  # orders in which to fill the slots
COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("time_travel.py")), "run"]


class Club:
    def __init__(self, discord, app, folder, make_bot):
        self.discord, self.app, self.folder, self.make_bot = discord, app, folder, make_bot
        self.guild = guild = discord.guild()
        self.room = guild.add_channel("card-room")
        self.champion = guild.add_role("Champion")
        self.staff = guild.add_role("Staff", manage_guild=True, manage_roles=True)
        self.manager = discord.user("manager")
        guild.give(self.manager, self.staff)
        self.bots = []

    async def start(self):
        self.bots.append(await self.make_bot().start())
        await self.manager.slash("server show")  # By its answer, the server has arrived.
        return self.bots[-1]

    async def manage(self, subcommand, **options):
        return (await self.manager.slash(f"server {subcommand}", **options)).message

    def advance(self, seconds):
        self.discord.clock.advance(seconds)
        (self.folder / "next").write_text(str(self.discord.clock.offset))
        (self.folder / "next").replace(self.folder / "offset")

    def go_to(self, days, hour):
        """That hour, UTC, this many days on."""
        self.advance(days * DAY + hour * HOUR - self.discord.clock.now() % DAY + 1)

    async def play(self, user, slots=BEST):
        caller = Caller(user.id, user.name, self.guild.id, user.nick)
        board = (await daily.start(self.app, caller)).layout
        return (await fill_board(self.app, caller, board, slots)).score

    async def idle(self):
        """Wait until the card room has nothing to do for a minute."""
        busy = (
            "SELECT name FROM timers WHERE due_at < :soon "
            "AND (name LIKE 'card_room%' OR name = 'season.announce') "
            "UNION SELECT name FROM announcements WHERE tried_at IS NOT NULL"
        )
        deadline = time.monotonic() + PATIENCE
        while await rows(self.app, busy, soon=int(self.discord.clock.now()) + 60):
            assert time.monotonic() < deadline, "The card room is still busy."
            await asyncio.sleep(0.1)

    @property
    def posts(self):
        return [each for each in self.discord.history(self.room) if not each.is_private]
