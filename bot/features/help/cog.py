"""/help, and the buttons that start a game for whoever presses them."""

from discord import app_commands

from bot.features.help import actions, screens
from bot.framework import notices
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from core.translation import N_


class Help(FeatureCog):
    @app_commands.command(description=N_("Start here: how to play, and what else there is"))
    async def help(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._help)

    @on_press
    async def start(self, responder: Responder, action: actions.Start) -> Answer:
        if action.kind not in self.features.modes:
            return notices.unknown()
        await responder.find_card_room(self.bot.router.card_rooms, is_solo_game=True)
        screen = await self.features.modes[action.kind].start(self.app, responder.caller)
        return screen.as_new_message()

    @on_press
    async def show_page(self, responder: Responder, action: actions.ShowHelp) -> Answer:
        page = self.features.help.get(action.page)
        return screens.page_screen(self.features, page) if page else notices.unknown()

    async def _help(self, responder: Responder) -> Answer:
        return screens.help_screen(self.features)
