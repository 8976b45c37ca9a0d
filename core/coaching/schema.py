"""What the coach keeps about each player."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.storage.rows import PlayerRow, Row
from core.storage.schema import Big, key, link, metadata, optional, required

gradebooks = sa.Table(
    "gradebooks",
    metadata,
    link("user_id", "players.user_id", primary_key=True),
    key("topic", sa.Text),
    *required(sa.Text, "grades"),
    sqlite_with_rowid=False,
)

mistakes = sa.Table(
    "mistakes",
    metadata,
    link("user_id", "players.user_id", primary_key=True),
    key("topic", sa.Text),
    key("position", sa.Text),
    *required(sa.Text, "move"),
    *required(Big, "cost", "made_at", "days_right"),
    *optional(Big, "game_id", "drilled_day"),
    sqlite_with_rowid=False,
)

# The players whose grades were given under an earlier rule, and are still to be worked out again.
regrades = sa.Table("regrades", metadata, link("user_id", "players.user_id", primary_key=True))

# The games on which grading failed. They count toward nobody's grades.
ungradable = sa.Table("ungradable", metadata, link("game_id", "games.id", primary_key=True))


@dataclass
class TopicGrades(PlayerRow):
    """Like an account's `grades`, for any topic but the Game of 21."""

    table = gradebooks

    user_id: int
    topic: str
    grades: str = ""


@dataclass
class Mistake(Row):
    """A position that a player got wrong, and how far they are in learning it."""

    table = mistakes

    user_id: int
    topic: str
    position: str
    move: str
    cost: int  # in thousandths of the wager, or of a point
    made_at: int
    game_id: int | None  # None if it was made in a drill
    days_right: int = 0
    drilled_day: int | None = None  # the last day on which it was answered


@dataclass
class Ungradable(Row):
    table = ungradable

    game_id: int
