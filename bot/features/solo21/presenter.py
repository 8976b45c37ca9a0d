"""How other features show a solo round."""

from typing import Any

from bot.features.solo21 import screens
from bot.features.solo21.review import review_lines
from bot.framework.modes import ModePresenter
from bot.framework.screen import Screen
from bot.framework.translation import _
from core.coaching.reviews import Review
from core.modes import solo21
from core.modes.contract import Record
from core.money import dollars
from core.runtime.app import App, Caller
from core.twentyone import Game21View, text
from core.twentyone.review import RoundReview


def round_result(record: Record[Any]) -> str:
    if not (gain := record.gain):
        return _("unfinished") if gain is None else _("tied")
    amount = dollars(abs(gain))
    return _("won {amount}", amount=amount) if gain > 0 else _("lost {amount}", amount=amount)


def round_cards(record: Record[Any]) -> str:
    view = record.view
    if not isinstance(view, Game21View):
        return _("No cards placed")
    hand = text.hand_text(view.players[record.seat_index].hand)
    return _("`{hand}` vs `{dealer}`", hand=hand, dealer=text.dealer_text(view))


class Solo21Presenter(ModePresenter):
    kind = "21"

    def title(self) -> str:
        return _("Game of 21")

    def result(self, record: Record[Any]) -> str:
        return round_result(record)

    def cards(self, record: Record[Any]) -> str:
        return round_cards(record)

    def review(self, review: Review) -> list[str | None]:
        view, analysis = review.record.view, review.analysis
        assert isinstance(view, Game21View) and isinstance(analysis, RoundReview)
        return [screens.hands(view), *review_lines(analysis, review.record.seat.wager)]

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /21", amount=amount)

    async def start(self, app: App, caller: Caller) -> Screen:
        """The open round, or else the wager buttons."""
        found = await solo21.resume(app, caller)
        if isinstance(found, solo21.Round):
            return screens.round_screen(found)
        return screens.wager_picker(found)
