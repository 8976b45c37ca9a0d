"""How other features show a daily deal."""

from bot.features.daily.screens import DailyScreens, todays_board
from bot.features.solitaire.presenter import BoardPresenter
from bot.framework.screen import Screen
from core.modes import daily
from core.runtime.app import App, Caller
from core.solitaire import SolitaireView
from core.translation import _


class DailyPresenter(BoardPresenter[SolitaireView]):
    mode = daily.MODE
    screens = DailyScreens()

    def title(self) -> str:
        return _("Daily deal")

    async def start(self, app: App, caller: Caller) -> Screen:
        return todays_board(await daily.start(app, caller))
