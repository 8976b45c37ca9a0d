"""The bot as it runs inside simcord, for the demo and the tests."""

from discord.ext import tasks

from bot.client import TwentyOneBot
from bot.framework.card_rooms import CardRooms
from bot.settings import Settings
from core.runtime.app import App
from core.runtime.scheduler import TICK


class SimulatedBot(TwentyOneBot):
    """Ticks in a discord.py loop, because simcord waits for any other sleeping task to finish.

    The real bot cannot use such a loop: it stalls when the system clock is set back.
    """

    def __init__(self, app: App, settings: Settings) -> None:
        super().__init__(app, settings)
        # No expiry: simcord would wait for the cache's timer, delaying a press by up to a minute.
        self.router.card_rooms = CardRooms(app, kept_for=None)

    def start_ticking(self) -> None:
        self._ticking = self._tick.start()

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        # Skip the first tick: work left from the last run could exceed simcord's 5-second start-up.
        if self._tick.current_loop:
            self.scheduler.tick()
