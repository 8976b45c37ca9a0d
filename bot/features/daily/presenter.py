"""How other features show a daily deal."""

from bot.features.daily.screens import DailyScreens, todays_board
from bot.features.solitaire.presenter import SolitairePresenter
from bot.framework.screen import Screen
from bot.framework.translation import _
from core.modes import daily
from core.runtime.app import App, Caller


class DailyPresenter(SolitairePresenter):
    kind = "daily"
    screens = DailyScreens()

    def title(self) -> str:
        return _("Daily deal")

    async def start(self, app: App, caller: Caller) -> Screen:
        return todays_board(await daily.start(app, caller))
