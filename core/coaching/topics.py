"""The games that the coach teaches. A mode offers one as the `TOPIC` of its `drill` module."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from core.discovery import feature_modules
from core.modes.contract import all_modes


class Verdict(Protocol):
    @property
    def cost(self) -> float: ...

    @property
    def is_mistake(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Topic:
    """A position is a short code with no colon. All but `moves` are jobs for the worker."""

    name: str  # stored, and an option of /drill
    moves: Callable[[str], list[str]]  # the legal ones; raises ValueError for a bad position
    new_position: Callable[[int], str]  # from a seed
    judge: Callable[[str, str], Verdict]  # a position and a move, with all that explains it
    cost: Callable[[str, str], float]  # the same, but cheaply: 0 unless it is a mistake
    has_accuracy: bool = True

    @property
    def kinds(self) -> list[str]:
        return [mode.kind for mode in all_modes() if mode.topic == self.name]


@cache
def all_topics() -> dict[str, Topic]:
    return {module.TOPIC.name: module.TOPIC for module in feature_modules("drill")}
