"""How other features show a round at a table."""

from typing import Any

from bot.features.rounds.screens import round_result
from bot.features.solo21.presenter import round_cards
from bot.features.tables import screens
from bot.framework.modes import ModePresenter
from bot.framework.translation import _
from core.coaching.reviews import Review
from core.modes.contract import Record
from core.modes.solo21.replay import FORCED
from core.twentyone import Game21View


class TablePresenter(ModePresenter):
    kind = "table"

    def title(self) -> str:
        return _("Table")

    def result(self, record: Record[Any]) -> str:
        if FORCED in record.moves:
            return _("{result} (forced hold)", result=round_result(record))
        return round_result(record)

    def cards(self, record: Record[Any]) -> str:
        return round_cards(record)

    def review(self, review: Review) -> list[str | None]:
        view, seat = review.record.view, review.record.seat_index
        if not isinstance(view, Game21View):  # The table closed without a deal.
            return []
        return [screens.hands(view, you=seat), _("Rounds at a table are not graded.")]

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} at a table", amount=amount)
