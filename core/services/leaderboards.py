"""Rankings. Each page and each rank reads one range of one index."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.runtime.app import Caller, browses
from core.storage.boards import ACTIVE_DAYS, GLOBAL, LAST_SEASON, Board, daily_board
from core.storage.schema import GLOBAL_ROWS, members, standings
from core.storage.tx import Tx

ROWS_PER_PAGE = 10
HONOURS = 3


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Leaderboard:
    board: Board
    is_global: bool
    day: int
    page: int  # from 0
    has_next: bool
    rows: list[Standing]
    own: Standing | None
    is_hidden: bool  # the caller, from this board
    honours: list[Standing]  # yesterday's winners, or last season's leaders


@dataclass(frozen=True, slots=True)
class Ranking:
    tx: Tx
    board: str
    scope: int

    def _select(self, *columns: sa.ColumnElement[int]) -> sa.Select[*tuple[int, ...]]:
        query = sa.select(*columns).where(
            standings.c.board == self.board, standings.c.scope == self.scope
        )
        if self.scope == GLOBAL or self.board == LAST_SEASON:
            return query
        return query.where(standings.c.seen_day >= self.tx.today - ACTIVE_DAYS)

    def _rank(self, value: int) -> int:
        count = self._select(sa.func.count())
        if self.scope == GLOBAL and self.board in GLOBAL_ROWS:
            count = sa.select(sa.func.count()).where(sa.text(GLOBAL_ROWS[self.board]))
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


def ranking(tx: Tx, board: Board, scope: int) -> Ranking:
    return Ranking(tx, daily_board(tx.today) if board is Board.DAILY else board, scope)


@browses
def leaderboard(
    tx: Tx, caller: Caller, board: Board, is_global: bool, page: int = 0
) -> Leaderboard:
    scope = GLOBAL if is_global else caller.guild_id or GLOBAL
    ranked = ranking(tx, board, scope)
    rows = ranked.rows(page * ROWS_PER_PAGE, ROWS_PER_PAGE + 1)
    if page and not rows:  # The board has shrunk since the button was drawn.
        page, rows = 0, ranked.rows(0, ROWS_PER_PAGE + 1)

    honours = []
    if board is Board.DAILY:
        yesterday = Ranking(tx, daily_board(tx.today - 1), scope).rows(0, ROWS_PER_PAGE)
        honours = [row for row in yesterday if row.rank == 1]
    elif board is Board.BANKROLL:
        honours = Ranking(tx, LAST_SEASON, scope).rows(0, HONOURS)
    account = tx.account(caller.id)
    return Leaderboard(
        board=board,
        is_global=scope == GLOBAL,
        day=tx.today,
        page=page,
        has_next=len(rows) > ROWS_PER_PAGE,
        rows=rows[:ROWS_PER_PAGE],
        own=ranked.standing(caller.id),
        is_hidden=scope == GLOBAL and bool(account and account.hidden),
        honours=honours,
    )
