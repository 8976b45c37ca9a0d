"""/help, and the buttons that start a game for whoever presses them."""

from discord import app_commands

from bot.cogs import solitaire, twentyone
from bot.cogs.call import Call
from bot.cogs.desk import Answer, DeskCog, Interaction, on_press
from bot.screens import actions, notices
from bot.screens.help import help_screen


class Help(DeskCog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn the rules of both games"""
        await self.answer(interaction, self._help)

    @on_press
    async def start(self, call: Call, action: actions.Start) -> Answer:
        match action.kind:
            case "21":
                return (await twentyone.resume(self.app, call.caller)).new()
            case "solitaire":
                return (await solitaire.deal(self.app, call.caller)).new()
            case "daily":
                return (await solitaire.deal_daily(self.app, call.caller)).new()
        return notices.notice(notices.UNKNOWN)

    async def _help(self, call: Call) -> Answer:
        return help_screen()
