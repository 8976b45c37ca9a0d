"""What a table refuses."""

from dataclasses import dataclass

from core.errors import Refusal
from core.money import dollars
from core.translation import N_, _


class TableGone(Refusal):
    _sentence = N_("That table is no longer stored. Open a new one with /table.")


class SeatedInAnotherServer(Refusal):
    _sentence = N_("You have a seat at a table in another server. Finish that round first.")


class SeatedAtAnotherTable(Refusal):
    _sentence = N_("You have a seat at another table. Finish that round first.")


class AlreadyHosting(Refusal):
    _sentence = N_(
        "You have another table open. You can open a new one once that has dealt or closed."
    )


@dataclass(eq=False)
class AlreadySeated(Refusal):
    wager: int
    may_leave: bool

    def __str__(self) -> str:
        seated = _("You already have a seat, for {amount}.", amount=dollars(self.wager))
        advice = _("Leave first to change it.")
        return f"{seated} {advice}" if self.may_leave else seated


class SeatsClosed(Refusal):
    _sentence = N_("That round is no longer taking seats. Your wager was not taken.")


@dataclass(eq=False)
class TableFull(Refusal):
    seats: int
    _sentence = N_("All {seats} seats are taken. Open another table with /table.")


class NotSeated(Refusal):
    _sentence = N_("You have no seat at this table. Press Join to take one.")


class NotInRound(Refusal):
    _sentence = N_("You have no seat in this round. Join the next, or play alone with /21.")


@dataclass(eq=False)
class NotHost(Refusal):
    wait: int  # seconds after which a lobby deals itself
    _sentence = N_("Only the host can deal early. The table deals itself after {wait} s.")


class NobodySeated(Refusal):
    _sentence = N_("Nobody has a seat yet. Press Join first.")
