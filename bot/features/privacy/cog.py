"""/privacy."""

from discord import app_commands

from bot.features.privacy import actions, screens
from bot.framework.features import FeatureBot, FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import BACKLOG, Answer, Interaction, on_press
from bot.framework.screen import Screen
from core.players import erasure, exports, privacy
from core.players.refusals import ExportUnderWay
from core.runtime.backlog import Backlog
from core.translation import N_


class Privacy(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        self._exports = Backlog(BACKLOG, 1, ExportUnderWay)

    @app_commands.command(
        name="privacy",
        description=N_("See what is stored about you, and export, hide or delete it"),
    )
    async def privacy_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._overview, is_private=True)

    @on_press
    async def keep(self, responder: Responder, action: actions.Keep) -> Answer:
        await erasure.keep(self.app, responder.caller.id)
        return await self._overview(responder)

    @on_press
    async def hide(self, responder: Responder, action: actions.Hide) -> Answer:
        await privacy.set_hidden(self.app, responder.caller, action.hidden)
        return await self._overview(responder)

    @on_press
    async def export(self, responder: Responder, action: actions.Export) -> Answer:
        limit, done = responder.interaction.filesize_limit, (action.games_done, action.entries_done)
        with self._exports.admit(responder.caller.id):
            export = await exports.export(self.app, responder.caller, limit, done)
        return screens.exported(action, export)

    @on_press
    async def ask_delete(self, responder: Responder, action: actions.AskDelete) -> Answer:
        return screens.confirm_delete(responder.caller.id)

    @on_press
    async def delete(self, responder: Responder, action: actions.Delete) -> Answer:
        return screens.erased(action.owner, await erasure.forget(self.app, action.owner))

    async def _overview(self, responder: Responder) -> Screen:
        status = await privacy.status(self.app, responder.caller)
        return screens.privacy(responder.caller.id, status, self.bot.settings.host_contact)
