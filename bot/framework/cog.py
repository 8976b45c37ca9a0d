"""The base of every feature's cog."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar

from discord.ext import commands

from bot.framework.responder import Responder
from bot.framework.router import Answer, Router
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
            if actions := getattr(member, "handles", ()):
                self.route(getattr(self, name), *actions)

    def route(self, handler: Callable[[Responder, Any], Awaitable[Answer]], *actions: type) -> None:
        """Send the presses of these actions to `handler`."""
        for action in actions:
            self.bot.router.handlers[action] = handler
            if self.is_solo_game:
                self.bot.router.solo_game_actions.add(action)

    async def install(self) -> None:
        """Put its commands in the bot's tree."""
        await self.bot.add_cog(self)

    async def start_up(self) -> None:
        """Add any jobs to the scheduler. Called once Discord has accepted the commands."""
