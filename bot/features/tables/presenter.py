"""How other features show a round at a table."""

from bot.features.rounds.screens import history_cards, round_result
from bot.features.tables import screens
from bot.framework.presenters import ModePresenter
from core.modes.contract import Record
from core.modes.solo21.replay import FORCED
from core.modes.tables import MODE, TableView
from core.translation import _


class TablePresenter(ModePresenter[TableView]):
    mode = MODE

    def title(self) -> str:
        return _("Table")

    def result(self, record: Record[TableView]) -> str:
        if FORCED in record.moves:
            return _("{result} (forced hold)", result=round_result(record))
        return round_result(record)

    def cards(self, record: Record[TableView]) -> str:
        if not record.view:
            return _("No cards placed")
        return history_cards(record.view, [record.view.players[record.seat_index].hand])

    def recap(self, record: Record[TableView]) -> list[str | None]:
        view, seat = record.view, record.seat_index
        if not view:  # The table closed without a deal.
            return []
        return [screens.hands(view, you=seat), _("Rounds at a table are not graded.")]

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} at a table", amount=amount)
