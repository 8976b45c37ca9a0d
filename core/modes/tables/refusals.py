"""What a table refuses."""

from dataclasses import dataclass

from core.errors import Refusal


class TableGone(Refusal):
    _sentence = "That table is no longer stored."


class SeatedInAnotherServer(Refusal):
    _sentence = "You have a seat at a table in another server."


class SeatedAtAnotherTable(Refusal):
    _sentence = "You have a seat at another table."


class AlreadyHosting(Refusal):
    _sentence = "You have opened another table, which has yet to deal."


@dataclass(eq=False)
class AlreadySeated(Refusal):
    wager: int
    may_leave: bool
    _sentence = "You already have a seat."


class SeatsClosed(Refusal):
    _sentence = "That round is no longer taking seats."


@dataclass(eq=False)
class TableFull(Refusal):
    seats: int
    _sentence = "All {seats} seats are taken."


class NotSeated(Refusal):
    _sentence = "You have no seat at this table."


class NotInRound(Refusal):
    _sentence = "You have no seat in this round."


@dataclass(eq=False)
class NotHost(Refusal):
    wait: int  # seconds after which a lobby deals itself
    _sentence = "Only the host can deal early."


class NobodySeated(Refusal):
    _sentence = "Nobody has a seat yet."
