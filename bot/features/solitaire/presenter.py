"""How other features show a game of Solitaire."""

from typing import Any

from bot.features.solitaire.review import chart, mistake, mistake_numbers, overview
from bot.features.solitaire.screens import BoardScreens, score_tone
from bot.framework import markup
from bot.framework.modes import ModePresenter, presenter_for
from bot.framework.screen import Screen, Tone
from bot.framework.translation import _
from core.cards import Hand
from core.charts import Chart
from core.coaching.reviews import JudgedMove, Review
from core.modes import solitaire
from core.modes.contract import Record
from core.runtime.app import App, Caller
from core.solitaire import SolitaireView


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
        return overview(review.record.view.board, review.analysis)

    def mistakes(self, review: Review) -> list[int]:
        return mistake_numbers(review.analysis)

    def mistake(self, move: JudgedMove) -> list[str | None]:
        return mistake(move.verdict)

    def chart(self, review: Review) -> tuple[Chart, str] | None:
        return chart(review.analysis)

    def tone(self, record: Record[Any]) -> Tone:
        return score_tone(record.seat.score)

    async def start(self, app: App, caller: Caller) -> Screen:
        return self.screens.board(await solitaire.deal(app, caller))


def screens_for(shown: solitaire.Layout) -> BoardScreens:
    """The screens of the mode that this board belongs to."""
    presenter = presenter_for(shown.kind)
    assert isinstance(presenter, SolitairePresenter)
    return presenter.screens
