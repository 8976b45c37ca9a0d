"""What duels add to an export. Each duel that was played is with its game."""

import sqlalchemy as sa

from core.days import iso_time
from core.modes.contract import Json
from core.modes.duel.contest import open_sides
from core.modes.duel.ratings import stored_rating
from core.modes.duel.schema import Stage, duels
from core.storage.transactions import Reader


def export(tx: Reader, user_id: int) -> Json:
    rating = None
    if stored := stored_rating(tx, user_id):
        rating = vars(stored) | {"rated_at": iso_time(stored.rated_at)}
        del rating["user_id"]
    made = duels.c.id.in_([side.duel_id for side in open_sides(tx, user_id)])
    waiting = sa.select(duels).filter_by(stage=Stage.CHALLENGE).order_by(duels.c.id)
    challenges = [
        {
            "id": str(duel.id),
            "server": str(duel.guild_id) if duel.guild_id else None,
            "received": duel.invited_id == user_id,
            "lapses_at": iso_time(duel.due_at),
        }
        for duel in tx.query(waiting.where(made | (duels.c.invited_id == user_id)))
    ]
    return {"rating": rating, "challenges": challenges}
