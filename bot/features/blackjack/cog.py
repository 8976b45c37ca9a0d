"""/blackjack and its buttons."""

from discord import app_commands

from bot.features.blackjack.screens import GAME, BlackjackHint, ExplainHint, Play
from bot.features.rounds.game import RoundCog, wager_option
from bot.framework import notices
from bot.framework.features import FeatureBot
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from core.blackjack import Move
from core.modes import blackjack
from core.translation import N_


class BlackjackCog(RoundCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot, GAME)

    @app_commands.command(description=N_("Play casino blackjack, with Double and Split"))
    @wager_option
    async def blackjack(self, interaction: Interaction, wager: str | None = None) -> None:
        await self.start(interaction, wager)

    @on_press
    async def move(self, responder: Responder, action: Play) -> Answer:
        if action.move not in list(Move):
            return notices.unknown()
        return await GAME.play(self.app, responder.caller, action, Move(action.move))

    @on_press
    async def hint(self, responder: Responder, action: BlackjackHint | ExplainHint) -> Answer:
        shown, advice = await blackjack.hint(self.app, responder.caller, action.game, action.ply)
        screen = GAME.draw(shown, advice, in_full=isinstance(action, ExplainHint))
        return GAME.titled(responder.caller, screen)
