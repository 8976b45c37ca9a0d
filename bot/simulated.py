"""The bot as it runs inside simcord, for the demo and the tests."""

from discord.ext import tasks

from bot.client import TwentyOneBot
from core.runtime.scheduler import TICK


class SimulatedBot(TwentyOneBot):
    """simcord waits for a task that sleeps, unless that is one of discord.py's loops.

    The real bot cannot use those: they stop for as long as the system's clock is set back.
    """

    def start_ticking(self) -> None:
        self._ticking = self._tick.start()

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        # simcord allows a start five seconds, which work left from the last run could exceed.
        if self._tick.current_loop:
            self.scheduler.tick()
