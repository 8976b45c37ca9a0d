"""How other features show a round of blackjack."""

from typing import Any

from bot.features.blackjack.review import mistake, overview
from bot.features.blackjack.screens import GAME
from bot.features.rounds.review import mistake_numbers
from bot.features.rounds.screens import history_cards, round_result
from bot.framework.modes import ModePresenter
from bot.framework.screen import Screen
from bot.framework.translation import _
from core.coaching.reviews import JudgedMove, Review
from core.modes.contract import Record
from core.runtime.app import App, Caller


class BlackjackPresenter(ModePresenter):
    kind = "blackjack"

    def title(self) -> str:
        return GAME.title()

    def result(self, record: Record[Any]) -> str:
        return round_result(record)

    def cards(self, record: Record[Any]) -> str:
        return history_cards(record.view, (hand.cards for hand in record.view.hands))

    def review(self, review: Review) -> list[str | None]:
        return overview(review.record.view, review.analysis)

    def mistakes(self, review: Review) -> list[int]:
        return mistake_numbers(review.analysis)

    def mistake(self, move: JudgedMove) -> list[str | None]:
        return mistake(move.verdict)

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /blackjack", amount=amount)

    async def start(self, app: App, caller: Caller) -> Screen:
        return await GAME.start(app, caller)
