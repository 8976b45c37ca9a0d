"""The bot as it runs inside simcord, for the demo and the tests."""

from discord.ext import tasks

from bot.client import TwentyOneBot
from bot.framework.card_rooms import CardRooms
from bot.settings import Settings
from core.runtime.app import App
from core.runtime.scheduler import TICK


class SimulatedBot(TwentyOneBot):
    """simcord waits for a task that sleeps, unless that is one of discord.py's loops.

    The real bot cannot use those: they stop for as long as the system's clock is set back.
    """

    def __init__(self, app: App, settings: Settings) -> None:
        super().__init__(app, settings)
        # simcord would hold up a press for as much as a minute, until a cached room had expired.
        self.router.card_rooms = CardRooms(app, kept_for=None)

    def start_ticking(self) -> None:
        self._ticking = self._tick.start()

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        # simcord allows a start five seconds, which work left from the last run could exceed.
        if self._tick.current_loop:
            self.scheduler.tick()
