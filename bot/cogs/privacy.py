"""/privacy."""

from discord import app_commands

from bot.cogs.call import Call
from bot.cogs.desk import Answer, Desk, DeskCog, Interaction, on_press
from bot.screens import actions
from bot.screens import privacy as screens
from bot.screens.screen import Screen
from core.runtime.app import App
from core.services import erasure, privacy


class Privacy(DeskCog):
    def __init__(self, desk: Desk, app: App, contact: str) -> None:
        super().__init__(desk, app)
        self.contact = contact

    @app_commands.command(name="privacy")
    async def privacy_command(self, interaction: Interaction) -> None:
        """See what is stored about you, and export, hide or delete it"""
        await self.answer(interaction, self._overview, is_private=True)

    @on_press
    async def show(self, call: Call, action: actions.ShowPrivacy) -> Answer:
        return await self._overview(call)

    @on_press
    async def hide(self, call: Call, action: actions.Hide) -> Answer:
        await privacy.set_hidden(self.app, call.caller, action.hidden)
        return screens.privacy(call.caller.id, action.hidden, self.contact)

    @on_press
    async def export(self, call: Call, action: actions.Export) -> Answer:
        limit, done = call.interaction.filesize_limit, (action.games_done, action.entries_done)
        return screens.exported(action, await privacy.export(self.app, call.caller, limit, done))

    @on_press
    async def ask_delete(self, call: Call, action: actions.AskDelete) -> Answer:
        return screens.confirm_delete(call.caller.id)

    @on_press
    async def delete(self, call: Call, action: actions.Delete) -> Answer:
        return screens.erased(await erasure.forget(self.app, call.caller.id))

    async def _overview(self, call: Call) -> Screen:
        is_hidden = await privacy.is_hidden(self.app, call.caller)
        return screens.privacy(call.caller.id, is_hidden, self.contact)
