"""/profile, and Profile in a user's context menu."""

import asyncio

import discord
from discord import app_commands

from bot.features.profiles import screens
from bot.framework.cog import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Interaction
from bot.framework.screen import Screen
from bot.framework.translation import N_
from core.charts import Chart
from core.coaching.pictures import draw_charts
from core.players import accounts, profiles


class Profiles(FeatureCog):
    async def cog_load(self) -> None:
        # discord.py cannot declare a context menu on a cog's method.
        self.bot.tree.add_command(app_commands.ContextMenu(name="Profile", callback=self.show))

    @app_commands.command(description=N_("See a player's record and ranks"))
    @app_commands.describe(user=N_("Whose record to show. Your own, if left out"))
    async def profile(self, interaction: Interaction, user: discord.User | None = None) -> None:
        await self.show(interaction, user or interaction.user)

    async def show(self, interaction: Interaction, user: discord.Member | discord.User) -> None:
        await self.answer(interaction, lambda responder: self._profile(responder, user))

    async def _profile(self, responder: Responder, user: discord.Member | discord.User) -> Screen:
        await accounts.notice_name(self.app, responder.caller)
        found = await profiles.profile(self.app, user.id, responder.caller.guild_id)
        if not found:
            return screens.not_played(user.display_name)
        figures = screens.figures(found)
        ranks, png = await asyncio.gather(
            profiles.ranks(self.app, user.id, responder.caller.guild_id),
            self._picture(responder, [figure.chart for figure in figures.values()]),
        )
        return screens.profile(user.display_name, found, ranks, figures, png)

    async def _picture(self, responder: Responder, charts: list[Chart]) -> bytes | None:
        if not charts or not responder.may_attach:
            return None
        return await draw_charts(self.app, responder.caller, *charts)
