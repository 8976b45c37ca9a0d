"""Where each economy's latest change of season stands, and the leaders of every season."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.storage.rows import Row
from core.storage.schema import Big, key, link, metadata, optional, required

season_ends = sa.Table(
    "season_ends",
    metadata,
    key("economy"),
    *required(Big, "season", "at"),
    *optional(Big, "reached"),
)

season_leaders = sa.Table(
    "season_leaders",
    metadata,
    key("economy"),
    key("scope"),
    key("season"),
    link("user_id", "players.user_id", primary_key=True),
    *required(Big, "value", "ended_at"),
    sa.Index("season_leaders_of_player", "user_id"),
    sqlite_with_rowid=False,
)

# The places of leaders who have deleted their data. `number` only tells those of one list apart.
former_leaders = sa.Table(
    "former_leaders",
    metadata,
    key("economy"),
    key("scope"),
    key("season"),
    key("number"),
    *required(Big, "value", "ended_at"),
    sqlite_with_rowid=False,
)


@dataclass
class SeasonEnd(Row):
    """The end of an economy's latest season. Its wallets are reset in order of their ids."""

    table = season_ends

    economy: int
    season: int = 0  # counts every end, even of a season that left no record
    at: int = 0
    reached: int | None = None  # the id of the last player reset; None once all are done

    @property
    def is_under_way(self) -> bool:
        return self.reached is not None
