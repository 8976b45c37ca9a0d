"""What a screen is made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.framework.actions import Action

TYPED_LIMIT = 100  # characters in a prompt

BLUE, GREY = ButtonStyle.primary, ButtonStyle.secondary
GREEN, RED = ButtonStyle.success, ButtonStyle.danger


@dataclass(frozen=True, slots=True)
class Button:
    """One with no action is always disabled."""

    label: str
    action: Action | None
    style: ButtonStyle = GREY
    is_disabled: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    action: Action
    description: str | None = None
    is_current: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    options: Sequence[Option]


Row = Sequence[Button | Menu]


@dataclass(frozen=True, slots=True)
class Screen:
    """A message. After a press it replaces the pressed one, unless it `is_new`."""

    text: str
    rows: Sequence[Row] = ()
    is_private: bool = False
    is_new: bool = False
    file: tuple[str, bytes] | None = None

    def as_new_message(self) -> Screen:
        return replace(self, is_new=True)

    def as_private_message(self) -> Screen:
        """A new message that only this user sees."""
        return replace(self, is_new=True, is_private=True)


@dataclass(frozen=True, slots=True)
class Prompt:
    """A pop-up with one line to type."""

    title: str
    label: str
    placeholder: str
    action: Action


def pager(back: Action | None, forward: Action | None, labels: tuple[str, str]) -> list[Button]:
    """Two buttons to turn the page, or none if there is only one page."""
    return [Button(labels[0], back), Button(labels[1], forward)] if back or forward else []
