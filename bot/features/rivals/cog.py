"""Starting a game against a rival, its board, and Share. The Solitaire cog handles the moves."""

from functools import partial

from bot.features.rivals.board import SCREENS, shared
from bot.features.rivals.screens import PlayRival, Share, ShowTheirBoard
from bot.framework import notices
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, on_press
from core.modes import rivals, solitaire
from core.solitaire import Rival


class RivalsCog(FeatureCog):
    @on_press
    async def play(self, responder: Responder, action: PlayRival) -> Answer:
        if action.rival not in list(Rival):
            return notices.unknown()
        shown = await rivals.start(self.app, responder.caller, Rival(action.rival))
        self.bot.scheduler.wake(rivals.THINK)  # now, and not at the next tick
        return await SCREENS.show(self.app, responder.caller, shown)

    @on_press
    async def their_board(self, responder: Responder, action: ShowTheirBoard) -> Answer:
        shown = await solitaire.look(self.app, responder.caller, action.game)
        if shown.kind != rivals.MODE.kind:
            return notices.unknown()
        return SCREENS.their_board(shown)

    @on_press
    async def share(self, responder: Responder, action: Share) -> None:
        shown = await rivals.share(self.app, responder.caller, action.game)
        undo = partial(rivals.unshare, self.app, action.game)
        await responder.share(partial(shared, shown), undo)
