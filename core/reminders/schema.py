"""What is kept of a player who has asked for reminders."""

from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from core.days import DAY
from core.storage.rows import PlayerRow
from core.storage.schema import Big, link, metadata, optional, required
from core.storage.transactions import Reader

DUE = "reminders.due"  # the timer of each player whose reminders are on
HOUR = 3600
IGNORED_LIMIT = 3

subscriptions = sa.Table(
    "reminders",
    metadata,
    link("user_id", "players.user_id", primary_key=True),
    *required(sa.Text, "state", "locale"),
    *required(Big, "hour", "last_day", "last_duel_game", "unanswered"),
    *optional(Big, "sent_at", "told_at"),
)


class Status(StrEnum):
    ON = "on"
    OFF = "off"
    IGNORED = "ignored"  # These three are off as well, but not by the player's choice.
    REFUSED = "refused"
    RESTORED = "restored"


@dataclass
class Subscription(PlayerRow):
    """It outlasts a stop, so that starting again repeats no reminder."""

    table = subscriptions

    user_id: int
    state: Status = Status.OFF
    locale: str = ""
    hour: int = 0  # UTC
    last_day: int = 0  # This day and those before it get no more reminders of their deal.
    last_duel_game: int = 0  # The same for duels: game ids grow, as their deadlines do.
    unanswered: int = 0  # reminders in a row, counting the latest
    sent_at: int | None = None  # the latest
    told_at: int | None = None  # when home first said that they had stopped by themselves

    def __post_init__(self) -> None:
        self.state = Status(self.state)

    def time_on(self, day: int) -> int:
        return day * DAY + self.hour * HOUR


def find(tx: Reader, user_id: int) -> Subscription | None:
    return next(iter(tx.rows(Subscription, user_id)), None)


def find_on(tx: Reader, user_id: int) -> Subscription | None:
    found = find(tx, user_id)
    return found if found and found.state is Status.ON else None
