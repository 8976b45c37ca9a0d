"""How other features show a solo round."""

from typing import Any

from bot.features.rounds.review import mistake_numbers
from bot.features.rounds.screens import history_cards, round_result
from bot.features.solo21 import screens
from bot.features.solo21.review import mistake, overview
from bot.framework.modes import ModePresenter
from bot.framework.screen import Screen
from bot.framework.translation import _
from core.coaching.reviews import JudgedMove, Review
from core.modes.contract import Record
from core.runtime.app import App, Caller
from core.twentyone import Game21View


def round_cards(record: Record[Any]) -> str:
    view = record.view
    if not isinstance(view, Game21View):
        return _("No cards placed")
    return history_cards(view, [view.players[record.seat_index].hand])


class Solo21Presenter(ModePresenter):
    kind = "21"

    def title(self) -> str:
        return screens.GAME.title()

    def result(self, record: Record[Any]) -> str:
        return round_result(record)

    def cards(self, record: Record[Any]) -> str:
        return round_cards(record)

    def review(self, review: Review) -> list[str | None]:
        return overview(review.record.view, review.analysis)

    def mistakes(self, review: Review) -> list[int]:
        return mistake_numbers(review.analysis)

    def mistake(self, move: JudgedMove) -> list[str | None]:
        return mistake(move.record.view, move.verdict)

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /21", amount=amount)

    async def start(self, app: App, caller: Caller) -> Screen:
        return await screens.GAME.start(app, caller)
