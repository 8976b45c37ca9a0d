"""How other features show a game of Solitaire."""

from typing import Any

from bot.features.solitaire.board import grid
from bot.features.solitaire.review import review_lines
from bot.features.solitaire.screens import BoardScreens
from bot.framework import markup
from bot.framework.modes import ModePresenter, presenter_for
from bot.framework.screen import (
    Screen,
)
from bot.framework.translation import _
from core.cards import Hand
from core.coaching.reviews import Review
from core.modes import solitaire
from core.modes.contract import Record
from core.runtime.app import App, Caller
from core.solitaire import SolitaireReview, SolitaireView


class SolitairePresenter(ModePresenter):
    """Other modes that are played on a board subclass this, and may bring their own `screens`."""

    kind = "solitaire"
    screens = BoardScreens()

    def title(self) -> str:
        return _("Solitaire")

    def result(self, record: Record[Any]) -> str:
        score = record.seat.score
        return _("unfinished") if score is None else markup.points(score)

    def cards(self, record: Record[Any]) -> str:
        assert isinstance(record.view, SolitaireView)
        placed = Hand(card for _slot, card in sorted(record.view.board.items()))
        return f"`{placed}`" if placed else _("No cards placed")

    def review(self, review: Review) -> list[str | None]:
        view, analysis = review.record.view, review.analysis
        assert isinstance(view, SolitaireView) and isinstance(analysis, SolitaireReview)
        return [grid(view.board), *review_lines(analysis)]

    async def start(self, app: App, caller: Caller) -> Screen:
        return self.screens.board(await solitaire.deal(app, caller))


def screens_for(shown: solitaire.Layout) -> BoardScreens:
    """The screens of the mode that this board belongs to."""
    presenter = presenter_for(shown.kind)
    assert isinstance(presenter, SolitairePresenter)
    return presenter.screens
