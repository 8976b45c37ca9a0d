"""The bot: the one place where the cogs, the desk and the clock are wired together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cogs import help, history, privacy, rankings, solitaire, tables, twentyone
from bot.cogs.call import Call
from bot.cogs.desk import Desk, Interaction
from bot.cogs.table_messages import TableMessages
from bot.screens import notices
from bot.settings import Settings
from bot.sync import invite_link, sync_commands
from core.errors import Unavailable
from core.runtime.app import App
from core.runtime.refusals import Restarting
from core.services import grading

log = logging.getLogger(__name__)

SHUTDOWN_WAIT = 25  # seconds for the moves under way

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["TwentyOneBot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Reached only before the desk is: Discord still offers a command that has changed."""
        log.warning("A command could not be started: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            await Call(interaction).reply(notices.notice(notices.UNKNOWN))


class TwentyOneBot(commands.AutoShardedBot):
    def __init__(self, app: App, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,  # Unused: the bot receives no messages.
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None is its default
        )
        self.app = app
        self.settings = settings
        self.desk = Desk()
        self.table_messages = TableMessages(self, app)
        # Two loops, so that a long queue of rounds to grade never delays a deadline.
        self._loops = [_every_second(self.table_messages.pass_time), _every_second(self._grade)]

    async def setup_hook(self) -> None:
        desk, app = self.desk, self.app
        ranks = rankings.Rankings(desk, app)
        for cog in (
            twentyone.TwentyOne(desk, app),
            solitaire.Solitaire(desk, app),
            tables.Tables(desk, app, self.table_messages),
            ranks,
            history.History(desk, app),
            privacy.Privacy(desk, app, self.settings.host_contact),
            help.Help(desk, app),
        ):
            await self.add_cog(cog)
        self.tree.add_command(app_commands.ContextMenu(name="Profile", callback=ranks.show_profile))
        await sync_commands(self.tree, app, self.settings.test_guild_id)
        if self.application_id:
            log.info("Invite the bot to a server: %s", invite_link(self.application_id))
        await self.table_messages.start()
        for loop in self._loops:
            loop.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES:
            await self.desk.press(interaction)

    async def close(self) -> None:
        """Answer the moves under way, and tell later ones that the bot is restarting."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.desk.backlog.close(Restarting), SHUTDOWN_WAIT)
        running = [task for loop in self._loops if (task := loop.get_task())]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await super().close()

    async def _grade(self) -> None:
        while await grading.grade_some(self.app):
            pass


def _every_second(work: Callable[[], Awaitable[None]]) -> tasks.Loop[Callable[[], Any]]:
    """A loop that no error ends, and that logs a lasting one once."""
    is_failing = False

    @tasks.loop(seconds=1)
    async def loop() -> None:
        nonlocal is_failing
        # After a stall or a suspend, discord.py would run every second that was missed.
        if loop.next_iteration and loop.next_iteration < discord.utils.utcnow():
            return
        try:
            await work()
            is_failing = False
        except Exception as error:
            if not is_failing:
                is_outage = isinstance(error, Unavailable)
                level = logging.WARNING if is_outage else logging.ERROR
                log.log(level, "Timed work is held up: %s", error, exc_info=not is_outage)
            is_failing = True

    return loop
