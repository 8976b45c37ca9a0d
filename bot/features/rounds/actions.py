"""The buttons that lead to a deal. Each game has a subclass of each, under a code of its own.

`after` is the player's latest round when the button was drawn, or 0.
"""

from dataclasses import dataclass

from bot.framework.actions import Owned


class Deal(Owned):
    after: int
    cents: int


class AskWager(Owned):
    after: int


class TypedWager(Owned):
    after: int


@dataclass(frozen=True, slots=True)
class WagerActions:
    """One game's set."""

    deal: type[Deal]
    ask: type[AskWager]
    typed: type[TypedWager]
    change: type[Owned]
    rebuy: type[Owned]
