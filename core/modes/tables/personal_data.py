"""What tables add to an export and to a deletion."""

import sqlalchemy as sa

from core.modes.contract import Json
from core.modes.lifecycle import set_deadline
from core.modes.tables.rounds import SharedRound
from core.modes.tables.schema import table_lobbies, table_rounds
from core.storage.transactions import Reader, Writer


def export(tx: Reader, user_id: int) -> Json:
    server = table_rounds.c.guild_id
    waiting = sa.select(table_lobbies.c.game_id).filter_by(host_id=user_id)
    ids = sa.union(sa.select(table_rounds.c.game_id).filter_by(host_id=user_id), waiting)
    hosted = sa.select(server, sa.func.count()).where(table_rounds.c.game_id.in_(ids))
    hosted = hosted.group_by(server)
    rounds = [{"server": str(guild_id), "rounds": count} for guild_id, count in tx.query(hosted)]
    return {"tables_hosted": rounds}


def forget(tx: Writer, user_id: int) -> bool:
    """Take them out of any lobby. Opening one stores their id even if they have never played."""
    pass_on_hosting(tx, user_id)
    opened = table_lobbies.update().filter_by(opener_id=user_id).values(opener_id=None)
    return bool(tx.execute(opened).rowcount)


def pass_on_hosting(tx: Writer, user_id: int) -> None:
    hosted = sa.select(table_lobbies.c.game_id).filter_by(host_id=user_id)
    for game_id in tx.execute(hosted).scalars().all():
        shared = SharedRound.load(tx, game_id, lock=True, newest=False)
        if shared.lobby:
            shared.replace_host(tx, user_id)
            set_deadline(tx, shared.game, tx.now)  # The timer has its message redrawn.
