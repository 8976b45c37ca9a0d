"""The bot: it loads the features, and passes every press to the router."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.framework import notices
from bot.framework.cog import FeatureBot, FeatureCog
from bot.framework.command_translator import CommandTranslator
from bot.framework.discovery import discover, feature_modules
from bot.framework.languages import speaking
from bot.framework.responder import Responder
from bot.framework.router import Interaction, Router
from bot.settings import Settings
from bot.sync import invite_link, sync_commands
from core.coaching import grading, regrading
from core.runtime.app import App
from core.runtime.refusals import Restarting
from core.runtime.scheduler import Scheduler

log = logging.getLogger(__name__)

SHUTDOWN_WAIT = 25  # seconds for the moves under way

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["TwentyOneBot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """The router handles a command's own errors. This one is from an outdated command."""
        log.warning("A command could not be started: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            with speaking(interaction.locale):
                await Responder(interaction).reply(notices.unknown())


class TwentyOneBot(FeatureBot):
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
        self.router = Router(app)
        self.scheduler = Scheduler(app)
        self.scheduler.add_job(grading.JOB, partial(grading.grade_all, app))
        self.scheduler.add_job(regrading.JOB, partial(regrading.regrade_all, app))
        self._ticking: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        feature_modules("refusals")  # Importing them registers their wordings.
        cogs: list[FeatureCog] = [cog(self) for cog in discover("cog", FeatureCog)]
        for cog in cogs:
            await self.add_cog(cog)
        await self.tree.set_translator(CommandTranslator())
        await sync_commands(self.tree, self.app, self.settings.test_guild_id)
        if self.application_id:
            log.info("Invite the bot to a server: %s", invite_link(self.application_id))
        for cog in cogs:
            await cog.start_up()
        self.start_ticking()

    def start_ticking(self) -> None:
        self._ticking = asyncio.create_task(self.scheduler.tick_forever())

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES:
            await self.router.press(interaction)

    async def close(self) -> None:
        """Answer the moves under way, and tell later ones that the bot is restarting."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.router.backlog.close(Restarting), SHUTDOWN_WAIT)
        if self._ticking:
            self._ticking.cancel()
        await self.scheduler.stop()
        await super().close()
