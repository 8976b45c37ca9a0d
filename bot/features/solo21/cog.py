"""/21 and its buttons."""

from discord import app_commands

from bot.features.rounds.game import RoundCog, wager_option
from bot.features.solo21.screens import GAME, ExplainHint, Hit, Hold, RoundHint
from bot.framework.features import FeatureBot
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from core.modes import solo21
from core.translation import N_
from core.twentyone import Move


class Solo21Cog(RoundCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot, GAME)

    @app_commands.command(
        name="21", description=N_("Play the Game of 21, or go back to your open round")
    )
    @wager_option
    async def twentyone_command(self, interaction: Interaction, wager: str | None = None) -> None:
        await self.start(interaction, wager)

    @on_press
    async def move(self, responder: Responder, action: Hit | Hold) -> Answer:
        move = Move.HIT if isinstance(action, Hit) else Move.HOLD
        return await GAME.play(self.app, responder.caller, action, move)

    @on_press
    async def hint(self, responder: Responder, action: RoundHint | ExplainHint) -> Answer:
        shown, advice = await solo21.hint(self.app, responder.caller, action.game, action.ply)
        screen = GAME.draw(shown, advice, in_full=isinstance(action, ExplainHint))
        return GAME.titled(responder.caller, screen)
