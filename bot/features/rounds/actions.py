"""The buttons that lead to a deal. Each game has a subclass of each, under a code of its own.

`after` is the player's latest round when the button was drawn, or 0. `economy` is that of the
bankroll which the button was drawn for.
"""

from dataclasses import dataclass

from bot.framework.actions import Owned
from core.storage.rows import SHARED


class Deal(Owned):
    after: int
    cents: int
    economy: int = SHARED


class AskWager(Owned):
    after: int
    economy: int = SHARED


class TypedWager(Owned):
    after: int
    economy: int = SHARED


@dataclass(frozen=True, slots=True)
class WagerActions:
    """One game's set."""

    deal: type[Deal]
    ask: type[AskWager]
    typed: type[TypedWager]
    change: type[Owned]
    rebuy: type[Owned]
