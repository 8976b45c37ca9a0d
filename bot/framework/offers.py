"""What a feature offers to the home screen, which knows no feature by name."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Generic

from bot.framework.actions import Action
from bot.framework.presenters import Ordered
from bot.framework.screen import Button, Option
from core.play.features import Found, Look
from core.runtime.app import App, Caller
from core.translation import _

RUNNING_OUT_WITHIN = 3 * 3600  # seconds


class Urgency(IntEnum):
    """Most urgent first."""

    RUNNING_OUT = auto()  # A clock is about to cost the player something.
    MONEY = auto()
    UNFINISHED = auto()
    TODAY = auto()
    ANY_TIME = auto()

    @classmethod
    def with_time_left(cls, seconds: int) -> "Urgency":
        return cls.RUNNING_OUT if seconds <= RUNNING_OUT_WITHIN else cls.UNFINISHED


@dataclass(frozen=True, slots=True)
class Step:
    """Something to do. Its button stands apart from its text, so the label must say which it is."""

    text: str
    button: Button


@dataclass(frozen=True, slots=True)
class Waiting(Step):
    urgency: Urgency
    due_at: int | None = None  # orders those that are equally urgent


@dataclass(frozen=True, slots=True)
class Goal:
    text: str
    button: Button | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """A newcomer sees only the first `welcome`, what is `waiting`, and the `menu`."""

    welcome: Step | None = None
    facts: Sequence[str] = ()  # a few words each, which share the first line
    news: Sequence[str | None] = ()  # a line each, below the facts
    waiting: Sequence[Waiting] = ()
    goal: Goal | None = None  # Only the first is shown.
    games: Sequence[Button] = ()
    settings: Sequence[Button] = ()
    menu: Sequence[Option] = ()


class HomePresenter(Ordered, Generic[Found]):
    @property
    @abstractmethod
    def look(self) -> Look[Found]:
        """A function of `core`, as a `staticmethod`. It must be quick, however long the history."""

    @abstractmethod
    def offer(self, caller: Caller, found: Found, /) -> Offer: ...

    async def on_shown(self, app: App, caller: Caller, found: Found, /) -> None:
        """Called once Discord has accepted the screen."""
        return


class MenuEntry(HomePresenter[None]):
    """For a feature that offers only a way to its screen. `action` is given the player's id."""

    order = 0  # Each entry is given its own.
    look = staticmethod(lambda tx, caller: None)

    def __init__(self, order: int, label: str, action: Callable[[int], Action]) -> None:
        self.order, self._label, self._action = order, label, action

    def offer(self, caller: Caller, found: None) -> Offer:
        return Offer(menu=[Option(_(self._label), self._action(caller.id))])
