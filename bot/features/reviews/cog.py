"""The Review button of every game, and the steps that follow it."""

from dataclasses import replace

from bot.features.reviews import actions, screens
from bot.framework import notices
from bot.framework.features import FeatureCog
from bot.framework.markup import lines
from bot.framework.responder import Responder
from bot.framework.router import Answer, on_press
from bot.framework.screen import Picture, Screen
from core.coaching import reviews
from core.coaching.pictures import draw_charts


class Reviews(FeatureCog):
    @on_press
    async def review(self, responder: Responder, action: actions.ShowReview) -> Answer:
        return (await self._overview(responder, action.game)).as_private_message()

    @on_press
    async def back(self, responder: Responder, action: actions.ShowOverview) -> Answer:
        return await self._overview(responder, action.game)

    @on_press
    async def step(self, responder: Responder, action: actions.ShowMistake) -> Answer:
        if action.number not in action.mistakes:
            return notices.unknown()
        move = await reviews.judge(self.app, responder.caller, action.game, action.number)
        return screens.mistake(self.features, responder.name, move, action)

    async def _overview(self, responder: Responder, game_id: int) -> Screen:
        found = await reviews.review(self.app, responder.caller, game_id)
        screen = screens.overview(self.features, responder.name, responder.caller.id, found)
        coach = self.features.reviews.get(found.record.kind)
        if not (coach and (drawing := coach.chart(found.analysis))):
            return screen
        chart, in_words = drawing
        if responder.may_attach and (png := await draw_charts(self.app, responder.caller, chart)):
            return replace(screen, picture=Picture(png, in_words))
        return replace(screen, text=lines(screen.text, in_words))
