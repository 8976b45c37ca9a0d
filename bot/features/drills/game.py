"""How a game's drills read, as told by that game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, TypeAlias

from bot.framework.actions import Action
from bot.framework.discovery import discover_in_order
from bot.framework.screen import Row

ActionFor: TypeAlias = Callable[[str], Action]  # gives the button's action for a move


class DrillGame(ABC):
    """Each topic has one subclass, in its feature's `drill.py`."""

    topic: ClassVar[str]  # marked with `N_`, since it is also a choice of /drill
    order: ClassVar[int]  # its place in lists, lowest first

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def question(self, code: str) -> str:
        """The position with this code, laid out like the game."""

    @abstractmethod
    def buttons(self, code: str, action_for: ActionFor) -> list[Row]: ...

    @abstractmethod
    def explanation(self, verdict: Any) -> str:
        """The position again, the best move, and why."""


@cache
def drill_games() -> Mapping[str, DrillGame]:
    """By topic, in order."""
    return {game.topic: game for game in discover_in_order("drill", DrillGame)}
