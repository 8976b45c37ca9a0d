"""/daily and Share. The Solitaire cog handles the moves."""

from functools import partial

from discord import app_commands

from bot.features.daily.screens import DailyPresenter, Share, shared
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Interaction, on_press
from bot.framework.screen import Screen
from core.modes import daily
from core.translation import N_


class DailyCog(FeatureCog):
    @app_commands.command(
        name="daily",
        description=N_(
            "Play today's Solitaire deal: the same cards for everyone, one attempt each"
        ),
    )
    async def daily_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._start, is_private=True)

    @on_press
    async def share(self, responder: Responder, action: Share) -> None:
        caller = responder.caller
        place_id = caller.guild_id or responder.interaction.channel_id or 0
        result = await daily.share(self.app, caller, action.game, place_id)
        undo = partial(daily.unshare, self.app, caller, result.day, place_id)
        await responder.share(partial(shared, responder.name, result), undo)

    async def _start(self, responder: Responder) -> Screen:
        return await DailyPresenter().start(self.app, responder.caller)
