"""How other features show a game of Solitaire."""

from bot.features.solitaire.screens import BoardScreens, score_tone
from bot.framework import markup
from bot.framework.features import Features
from bot.framework.presenters import ModePresenter
from bot.framework.screen import Screen, Tone
from core.cards import Hand
from core.modes import solitaire
from core.modes.contract import Record
from core.modes.solitaire.mode import BoardView
from core.runtime.app import App, Caller
from core.solitaire import SolitaireView
from core.translation import _


class BoardPresenter(ModePresenter[BoardView]):
    """Any mode that is played on a board. It may bring its own `screens`."""

    screens = BoardScreens()

    def result(self, record: Record[BoardView]) -> str:
        score = record.seat.score
        return _("unfinished") if score is None else markup.points(score)

    def cards(self, record: Record[BoardView]) -> str:
        placed = Hand(card for _slot, card in sorted(record.view.board.items()))
        return f"`{placed}`" if placed else _("No cards placed")

    def tone(self, record: Record[BoardView]) -> Tone:
        return score_tone(record.seat.score)


class SolitairePresenter(BoardPresenter[SolitaireView]):
    mode = solitaire.MODE

    def title(self) -> str:
        return _("Solitaire")

    async def start(self, app: App, caller: Caller) -> Screen:
        return self.screens.board(await solitaire.deal(app, caller))


def screens_for(features: Features, shown: solitaire.Layout) -> BoardScreens:
    """The screens of the mode that this board belongs to."""
    presenter = features.modes[shown.kind]
    assert isinstance(presenter, BoardPresenter)
    return presenter.screens
