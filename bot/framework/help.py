"""A page of /help, as told by the feature that it is about."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import ClassVar

from bot.framework.discovery import discover_in_order
from bot.framework.screen import Button


class HelpPage(ABC):
    """Each page is a subclass, in its feature's `help.py`."""

    name: ClassVar[str]  # part of a button id, so it never changes
    order: ClassVar[int]  # its place in the menu, lowest first

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def summary(self) -> str:
        """A few words for the menu."""

    @abstractmethod
    def text(self) -> str: ...

    def buttons(self) -> list[Button]:
        """Anyone may press these."""
        return []


@cache
def help_pages() -> Mapping[str, HelpPage]:
    """By name, in order."""
    return {page.name: page for page in discover_in_order("help", HelpPage)}
