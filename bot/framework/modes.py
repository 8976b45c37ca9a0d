"""How history, reviews and other shared screens show a game, without asking which kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from bot.framework import notices
from bot.framework.discovery import discover
from bot.framework.screen import Screen, Tone
from bot.framework.translation import _
from core.charts import Chart
from core.coaching.reviews import JudgedMove, Review
from core.modes.contract import Record
from core.runtime.app import App, Caller


class ModePresenter(ABC):
    """Each way to play has one subclass, in its feature's `presenter.py`."""

    kind: ClassVar[str]  # as stored with each game

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def result(self, record: Record[Any]) -> str:
        """How a game ended, in a few words: `won $7.50`."""

    @abstractmethod
    def cards(self, record: Record[Any]) -> str:
        """A game's cards on one line, for its row in the history."""

    @abstractmethod
    def review(self, review: Review) -> list[str | None]:
        """The lines of a review's first screen, below the result."""

    def mistakes(self, review: Review) -> list[int]:
        """The numbers, from 1, of the moves that a review steps through."""
        return []

    def mistake(self, move: JudgedMove) -> list[str | None]:
        """One of those moves: the position as it stood, the best move, and why."""
        return []

    def chart(self, review: Review) -> tuple[Chart, str] | None:
        """A review's picture, and the same in words."""
        return None

    def tone(self, record: Record[Any]) -> Tone:
        if not (gain := record.gain):
            return Tone.PLAIN if gain is None else Tone.TIED
        return Tone.WON if gain > 0 else Tone.LOST

    def in_play(self, amount: str) -> str:
        """The line of /bankroll that says where an open wager is."""
        return _("In play: {amount}", amount=amount)

    async def start(self, app: App, caller: Caller) -> Screen:
        """Answer a `start:<kind>` button, if the mode has one."""
        return notices.unknown()


@cache
def mode_presenters() -> Mapping[str, ModePresenter]:
    return {presenter.kind: presenter() for presenter in discover("presenter", ModePresenter)}


def presenter_for(kind: str) -> ModePresenter:
    """Raises KeyError for an unknown kind."""
    return mode_presenters()[kind]
