"""A player's prizes, in their export and at their deletion."""

from core.card_room.schema import awards
from core.days import date_of
from core.modes.contract import Json
from core.servers.schema import PRIZE
from core.storage.timers import set_timer
from core.storage.transactions import Reader, Writer


def export(tx: Reader, user_id: int) -> Json:
    own = tx.query(awards.select().filter_by(user_id=user_id).order_by(*awards.primary_key))
    prizes = [
        {"server": str(row.guild_id), "role": str(row.role_id), "week": str(date_of(row.week))}
        for row in own
    ]
    return {"prizes": prizes}


def forget(tx: Writer, user_id: int) -> bool:
    """Say if they have a prize. Its row goes as soon as the bot has tried to take the role back."""
    held = tx.query(awards.select().filter_by(user_id=user_id)).all()
    for award in held:
        set_timer(tx, PRIZE, award.guild_id, tx.now)
    return bool(held)
