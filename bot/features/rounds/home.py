"""What a solo game for money offers to home: its button, and its open round."""

from typing import Any

from bot.features.help import Start
from bot.features.rounds.game import RoundPresenter
from bot.features.wagers import resume_button
from bot.framework.offers import HomePresenter, Offer, Step, Urgency, Waiting
from bot.framework.screen import Button
from core.money import dollars
from core.players.bank import Funds, funds_here
from core.runtime.app import Caller
from core.translation import _


class RoundHome(HomePresenter[Funds]):
    order = 0  # Each game is given its own.
    look = staticmethod(funds_here)

    def __init__(
        self, order: int, game: RoundPresenter[Any, Any], label: str, welcome: str | None = None
    ) -> None:
        """Mark `label` and `welcome` with `N_`."""
        self.order, self._game, self._label, self._welcome = order, game, label, welcome

    def offer(self, caller: Caller, funds: Funds) -> Offer:
        kind, waiting = self._game.mode.kind, []
        play = Button(_(self._label), Start(kind))
        if seat := funds.open_seats.get(kind):
            text = _(
                "{game}, with {amount} in play",
                game=self._game.title(),
                amount=dollars(seat.staked),
            )
            waiting = [Waiting(text, resume_button(caller.id, kind), Urgency.MONEY)]
        welcome = Step(_(self._welcome), play) if self._welcome else None
        return Offer(welcome=welcome, waiting=waiting, games=[play])
