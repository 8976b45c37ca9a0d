"""The base of every feature's cog."""

from functools import partial
from typing import ClassVar

from discord.ext import commands

from bot.framework.router import Router
from bot.settings import Settings
from core.runtime.app import App
from core.runtime.scheduler import Scheduler


class FeatureBot(commands.AutoShardedBot):
    """What a cog may ask of the bot. `bot.client` provides it."""

    app: App
    settings: Settings
    router: Router
    scheduler: Scheduler


class FeatureCog(commands.Cog):
    """A cog whose `on_press` methods receive the presses of their actions."""

    is_solo_game: ClassVar[bool] = False  # If so, it answers privately outside the card room.

    def __init__(self, bot: FeatureBot) -> None:
        self.bot = bot
        self.app = bot.app
        self.answer = partial(bot.router.answer, is_solo_game=self.is_solo_game)
        for name, member in vars(type(self)).items():
            for action in getattr(member, "actions", ()):
                bot.router.handlers[action] = getattr(self, name)
                if self.is_solo_game:
                    bot.router.solo_game_actions.add(action)

    async def start_up(self) -> None:
        """Add any jobs to the scheduler. Called once Discord has accepted the commands."""
