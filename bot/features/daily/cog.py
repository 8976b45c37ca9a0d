"""/daily and Share. The Solitaire cog handles the moves."""

from discord import app_commands

from bot.features.daily.screens import DailyPresenter, Share, shared
from bot.framework.features import FeatureCog
from bot.framework.languages import speaking
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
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
    async def share(self, responder: Responder, action: Share) -> Answer:
        caller = responder.caller
        place_id = caller.guild_id or responder.interaction.channel_id or 0
        result = await daily.share(self.app, caller, action.game, place_id)
        interaction, is_posted = responder.interaction, False
        with speaking(
            responder.card_room.language or interaction.guild_locale or interaction.locale
        ):
            post = shared(responder.name, result)
        try:
            is_posted = await responder.publish(post)
        finally:
            if not is_posted:
                await daily.unshare(self.app, caller, result.day, place_id)
        return None

    async def _start(self, responder: Responder) -> Screen:
        return await DailyPresenter().start(self.app, responder.caller)
