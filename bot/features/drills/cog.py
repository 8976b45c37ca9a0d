"""/drill and its buttons."""

from discord import app_commands
from discord.app_commands import Choice

from bot.features.drills import actions, screens
from bot.framework.features import FeatureBot, FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Interaction, on_press
from bot.framework.screen import Screen
from core.coaching import drills
from core.translation import N_


class Drills(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        topics = [Choice(name=name, value=name) for name in self.features.drills]
        app_commands.choices(game=topics)(self.drill)

    @app_commands.command(description=N_("Practise on your own mistakes, with nothing at stake"))
    @app_commands.describe(game=N_("What to practise. The Game of 21, if left out"))
    async def drill(self, interaction: Interaction, game: str = "21") -> None:
        await self.answer(
            interaction, lambda responder: self._ask(responder, game), is_private=True
        )

    @on_press
    async def ask_next(self, responder: Responder, action: actions.NextDrill) -> Screen:
        return await self._ask(responder, action.topic)

    @on_press
    async def judge(self, responder: Responder, action: actions.AnswerDrill) -> Screen:
        asked = drills.Drill(action.topic, action.position, action.day)
        given = await drills.answer(self.app, responder.caller, asked, action.move)
        return screens.answer(self.features, asked, given)

    async def _ask(self, responder: Responder, topic: str) -> Screen:
        caller = responder.caller
        return screens.question(self.features, caller.id, await drills.ask(self.app, caller, topic))
