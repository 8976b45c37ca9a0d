"""Reading standings. Each page and each rank is one range of one index."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.servers.schema import bans
from core.storage.rows import GLOBAL
from core.storage.schema import GLOBAL_ROWS, members, standings
from core.storage.transactions import Reader

ROWS_PER_PAGE = 10
ACTIVE_DAYS = 90  # A server ranks only those who have played there this recently.


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Ranking:
    """The standings that are stored under one key, in one scope."""

    tx: Reader
    key: str
    scope: int

    def _select(self, *columns: sa.ColumnElement[int]) -> sa.Select[*tuple[int, ...]]:
        query = sa.select(*columns).where(
            standings.c.board == self.key, standings.c.scope == self.scope
        )
        if self.scope == GLOBAL:
            return query
        query = query.where(is_not_banned(standings.c.user_id, self.scope))
        return query.where(standings.c.seen_day >= self.tx.today - ACTIVE_DAYS)

    def _rank(self, value: int) -> int:
        count = self._select(sa.func.count())
        if self.scope == GLOBAL and self.key in GLOBAL_ROWS:
            count = sa.select(sa.func.count()).where(sa.text(GLOBAL_ROWS[self.key]))
        above = count.where(standings.c.value > value)
        return int(self.tx.query(above).scalar_one()) + 1

    def _names(self, user_ids: list[int]) -> dict[int, str]:
        wanted = members.c.scope == self.scope, members.c.user_id.in_(user_ids)
        rows = self.tx.query(sa.select(members.c.user_id, members.c.name).where(*wanted))
        return {row.user_id: row.name for row in rows}

    def rows(self, offset: int, limit: int) -> list[Standing]:
        """Equal values share a rank, and stand in order of id."""
        query = self._select(standings.c.user_id, standings.c.value)
        query = query.order_by(standings.c.value.desc(), standings.c.user_id)
        found = self.tx.query(query.offset(offset).limit(limit)).all()
        names = self._names([user_id for user_id, _ in found])
        rows: list[Standing] = []
        for place, (user_id, value) in enumerate(found, start=offset + 1):
            if rows:
                rank = rows[-1].rank if value == rows[-1].value else place
            else:
                rank = self._rank(value) if offset else 1
            rows.append(Standing(rank, user_id, names[user_id], value))
        return rows

    def standing(self, user_id: int) -> Standing | None:
        query = self._select(standings.c.value).where(standings.c.user_id == user_id)
        value = self.tx.query(query).scalar()
        if value is None:
            return None
        return Standing(self._rank(value), user_id, self._names([user_id])[user_id], value)


def is_not_banned(user_id: sa.ColumnElement[int], scope: int) -> sa.ColumnElement[bool]:
    """A ban hides a player's standings and deletes none, so lifting it brings them back."""
    return user_id.not_in(sa.select(bans.c.user_id).filter_by(guild_id=scope))
