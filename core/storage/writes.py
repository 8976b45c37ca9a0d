"""The writes that can wait for the end of a transaction."""

from enum import Enum

import sqlalchemy as sa

from core.storage.schema import games, ledger, members, players, seats, standings, tables


def _update(table: sa.Table) -> sa.Update:
    """Sets whichever columns it is given, on the row named by `key_<column>`."""
    keys = (column == sa.bindparam(f"key_{column.name}") for column in table.primary_key)
    return table.update().where(*keys)


class Write(Enum):
    """Each runs once, over all the rows queued for it, and they run in this order."""

    ADD_PLAYER = players.insert()
    UPDATE_PLAYER = _update(players)
    ADD_GAME = games.insert()
    UPDATE_GAME = _update(games)
    ADD_TABLE = tables.insert()
    UPDATE_TABLE = _update(tables)
    ADD_SEAT = seats.insert()
    UPDATE_SEAT = _update(seats)
    ADD_ENTRY = ledger.insert()
    # Both databases spell an upsert the same way, but SQLAlchemy builds it for one at a time.
    PUT_MEMBER = sa.text(
        f"""INSERT INTO {members} (user_id, scope, name, seen_day)
        VALUES (:user_id, :scope, :name, :seen_day)
        ON CONFLICT (user_id, scope)
        DO UPDATE SET name = excluded.name, seen_day = excluded.seen_day"""
    )
    # Gives a server the values of a player who has just played there.
    COPY_STANDINGS = sa.text(
        f"""INSERT INTO {standings} (user_id, scope, board, value, seen_day)
        SELECT user_id, CAST(:scope AS BIGINT), board, value, CAST(:seen_day AS BIGINT)
        FROM {standings} WHERE user_id = :user_id AND scope <= 0 AND board <> 'season'
        ON CONFLICT (user_id, scope, board) DO UPDATE SET seen_day = excluded.seen_day"""
    )
    # Gives a new value to every scope that the player is in.
    POST_STANDING = sa.text(
        f"""INSERT INTO {standings} (user_id, scope, board, value, seen_day)
        SELECT user_id, scope, CAST(:board AS TEXT), CAST(:value AS BIGINT), seen_day
        FROM {members} WHERE user_id = :user_id
        ON CONFLICT (user_id, scope, board) DO UPDATE SET value = excluded.value"""
    )
