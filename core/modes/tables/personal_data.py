"""What tables add to an export."""

import sqlalchemy as sa

from core.modes.contract import Json
from core.modes.tables.schema import table_rounds
from core.storage.transactions import Reader


def export(tx: Reader, user_id: int) -> Json:
    server = table_rounds.c.guild_id
    hosted = sa.select(server, sa.func.count()).filter_by(host_id=user_id).group_by(server)
    rounds = [{"server": str(guild_id), "rounds": count} for guild_id, count in tx.query(hosted)]
    return {"tables_hosted": rounds}
