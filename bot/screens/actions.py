"""What each button does, written into its `custom_id` so that it outlives the process.

An id is the action's code and then its fields, apart by colons: `21.hit:<owner>:<game>:<ply>`.
Messages in Discord keep these ids for ever, so a released code and its fields never change.
"""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import ClassVar, dataclass_transform

_BY_CODE: dict[str, type[Action]] = {}
_LARGEST = 2**63 - 1


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """Subclasses become frozen dataclasses, whose fields are `int`, `bool` or `str`."""

    code: ClassVar[str]

    def __init_subclass__(cls, code: str = "") -> None:
        dataclass(frozen=True)(cls)
        if code:
            cls.code = code
            _BY_CODE[code] = cls

    @property
    def custom_id(self) -> str:
        values = (
            value if isinstance(value, str) else f"{value:d}" for value in vars(self).values()
        )
        return ":".join((self.code, *values))


def decode(custom_id: str) -> Action | None:
    """None for an id that this release did not write."""
    code, *parts = custom_id.split(":")
    action = _BY_CODE.get(code)
    if not action or len(parts) != len(fields(action)):
        return None
    values: list[object] = []
    for field, part in zip(fields(action), parts, strict=True):
        if field.type == "str":
            values.append(part)
        elif part.isascii() and part.isdigit() and int(part) <= _LARGEST:
            values.append(bool(int(part)) if field.type == "bool" else int(part))
        else:
            return None
    return action(*values)


class Owned(Action):
    """Only its owner may press it."""

    owner: int


class OnGame(Owned):
    game: int


class OnMove(OnGame):
    """Drawn after `ply` moves, and out of date once there are more."""

    ply: int


# The Game of 21. `after` is the latest round when the button was drawn, or 0.
class Deal(Owned, code="21.deal"):
    after: int
    cents: int


class AskWager(Owned, code="21.ask"):
    after: int


class TypedWager(Owned, code="21.typed"):
    after: int


class ChangeWager(Owned, code="21.wager"): ...


class Hit(OnMove, code="21.hit"): ...


class Hold(OnMove, code="21.hold"): ...


class RoundHint(OnMove, code="21.hint"): ...


class Rebuy(Owned, code="rebuy"): ...


# Solitaire and the daily deal.
class Place(OnMove, code="sol.place"):
    slot: int


class SolitaireHint(OnMove, code="sol.hint"): ...


class AskGiveUp(OnMove, code="sol.ask"): ...


class GiveUp(OnMove, code="sol.giveup"): ...


class ShowBoard(OnGame, code="sol.show"): ...


class DealSolitaire(Owned, code="sol.deal"):
    after: int


class Share(OnGame, code="daily.share"): ...


# Shared tables, whose buttons anybody may press.
class OnTable(Action):
    game: int


class AskJoin(OnTable, code="table.ask"): ...


class TypedJoin(OnTable, code="table.typed"): ...


class Join(OnTable, code="table.join"):
    cents: int


class Leave(OnTable, code="table.leave"): ...


class DealTable(OnTable, code="table.deal"): ...


class TableRebuy(OnTable, code="table.rebuy"): ...


# These two stay the same all round. Discord can refuse an id that is no longer on its message,
# and one player's move must not make the others' presses fail.
class TableHit(OnTable, code="table.hit"): ...


class TableHold(OnTable, code="table.hold"): ...


class DrawnAt(Action, code="table.ply"):
    """Never pressed: a disabled button that says after how many moves its message was drawn."""

    ply: int


class NextRound(OnTable, code="table.again"): ...


# Looking things up.
class ShowReview(OnGame, code="review"): ...


class ShowProof(OnGame, code="proof"): ...


class GamesPage(Owned, code="history.games"):
    page: int


class LedgerPage(Owned, code="history.ledger"):
    page: int


class BoardPage(Action, code="board"):
    """Anyone but `viewer` gets a private copy."""

    viewer: int
    board: str
    is_global: bool
    page: int


class ClearPhrase(Owned, code="phrase.clear"): ...


class Start(Action, code="start"):
    kind: str


# Privacy.
class ShowPrivacy(Owned, code="privacy.show"): ...


class Export(Owned, code="privacy.export"):
    games_done: int
    entries_done: int


class Hide(Owned, code="privacy.hide"):
    hidden: bool


class AskDelete(Owned, code="privacy.ask"): ...


class Delete(Owned, code="privacy.delete"): ...
