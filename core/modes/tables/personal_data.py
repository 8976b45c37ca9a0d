"""What tables add to an export."""

import sqlalchemy as sa

from core.modes.contract import Json
from core.modes.tables.schema import table_lobbies, table_rounds
from core.storage.transactions import Reader


def export(tx: Reader, user_id: int) -> Json:
    server = table_rounds.c.guild_id
    waiting = sa.select(table_lobbies.c.game_id).filter_by(host_id=user_id)
    ids = sa.union(sa.select(table_rounds.c.game_id).filter_by(host_id=user_id), waiting)
    hosted = sa.select(server, sa.func.count()).where(table_rounds.c.game_id.in_(ids))
    hosted = hosted.group_by(server)
    rounds = [{"server": str(guild_id), "rounds": count} for guild_id, count in tx.query(hosted)]
    return {"tables_hosted": rounds}
