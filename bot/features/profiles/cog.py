"""/profile, and Profile in a user's context menu."""

import discord
from discord import app_commands

from bot.features.profiles import screens
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Interaction
from bot.framework.screen import Screen
from core.charts import Chart
from core.coaching.pictures import draw_charts
from core.players import accounts, profiles
from core.translation import N_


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
        parts = [
            each.section(found, await each.look_up(self.app, user.id))
            for each in self.features.profile
        ]
        sections = [each for each in parts if each]
        ranks = await profiles.ranks(self.app, user.id, responder.caller.guild_id)
        png = await self._picture(
            responder, [each.figure.chart for each in sections if each.figure]
        )
        return screens.profile(
            self.features, user.display_name, sections, ranks, png, is_global=found.is_global
        )

    async def _picture(self, responder: Responder, charts: list[Chart]) -> bytes | None:
        if not charts or not responder.may_attach:
            return None
        return await draw_charts(self.app, responder.caller, *charts)
