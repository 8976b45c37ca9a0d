"""/privacy."""

from discord import app_commands

from bot.features.privacy import actions, screens
from bot.framework.cog import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen
from bot.framework.translation import N_
from core.players import erasure, exports, privacy


class Privacy(FeatureCog):
    @app_commands.command(
        name="privacy",
        description=N_("See what is stored about you, and export, hide or delete it"),
    )
    async def privacy_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._overview, is_private=True)

    @on_press
    async def show(self, responder: Responder, action: actions.ShowPrivacy) -> Answer:
        return await self._overview(responder)

    @on_press
    async def hide(self, responder: Responder, action: actions.Hide) -> Answer:
        await privacy.set_hidden(self.app, responder.caller, action.hidden)
        return screens.privacy(responder.caller.id, action.hidden, self.bot.settings.host_contact)

    @on_press
    async def export(self, responder: Responder, action: actions.Export) -> Answer:
        limit, done = responder.interaction.filesize_limit, (action.games_done, action.entries_done)
        return screens.exported(
            action, await exports.export(self.app, responder.caller, limit, done)
        )

    @on_press
    async def ask_delete(self, responder: Responder, action: actions.AskDelete) -> Answer:
        return screens.confirm_delete(responder.caller.id)

    @on_press
    async def delete(self, responder: Responder, action: actions.Delete) -> Answer:
        return screens.erased(await erasure.forget(self.app, responder.caller.id))

    async def _overview(self, responder: Responder) -> Screen:
        is_hidden = await privacy.is_hidden(self.app, responder.caller)
        return screens.privacy(responder.caller.id, is_hidden, self.bot.settings.host_contact)
