"""Duels in an export and a deletion. Each duel that was played is exported with its game."""

import sqlalchemy as sa

from core.days import iso_time
from core.modes.contract import Json
from core.modes.duel.loaded import open_sides
from core.modes.duel.ratings import note_rating, stored_rating
from core.modes.duel.schema import DUE, Stage, duel_sides, duels
from core.storage.timers import set_timer
from core.storage.transactions import Reader, Writer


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


def forget(tx: Writer, user_id: int) -> bool:
    """The timers end what this leaves undecided, so that no other player is locked here."""
    lapse = duels.update().values(invited_id=None, invited_name=None, due_at=tx.now)
    lapsed = tx.execute(lapse.filter_by(invited_id=user_id).returning(duels.c.id)).scalars().all()
    sides = open_sides(tx, user_id)
    for side in sides:
        note_rating(tx, side)
    for duel_id in (*lapsed, *(side.duel_id for side in sides)):
        set_timer(tx, DUE, duel_id, tx.now)
    # Foreign keys would do this too, but only bit by bit if the history is a long one.
    tx.execute(duel_sides.update().filter_by(user_id=user_id).values(user_id=None, game_id=None))
    return bool(lapsed)
