"""Telling the player who waits: by a notice of the duel's latest step, and on home.

A notice is marked as sent before it is sent. A crash can lose one, but never repeat it.
"""

import sqlalchemy as sa

from core.days import DAY
from core.modes.duel.loaded import NOTICE_LIFE, LoadedDuel
from core.modes.duel.schema import Duel, duel_sides, duels
from core.modes.duel.state import DuelState, state_of
from core.runtime.app import read, write
from core.storage.transactions import Reader, Writer

UNSEEN_FOR = 7 * DAY
UNSEEN_SHOWN = 3


@write
def claim_notice(tx: Writer, duel_id: int, user_id: int) -> DuelState | None:
    """Take the duel's notice, if it still has one for this player, so that nobody else can."""
    tx.get(Duel, duel_id, lock=True)
    loaded = LoadedDuel.load(tx, duel_id)
    if loaded.notice_for(tx) != user_id:
        return None
    loaded.duel.notice_at = None
    return state_of(tx, loaded)


@read
def untold(tx: Reader) -> list[tuple[int, int | None]]:
    """The duels whose notices have yet to be sent, each with its server."""
    fresh = sa.select(duels.c.id, duels.c.guild_id).where(duels.c.notice_at > tx.now - NOTICE_LIFE)
    return [(row.id, row.guild_id) for row in tx.query(fresh)]


def unseen_results(tx: Reader, user_id: int) -> list[DuelState]:
    """The latest that the player has not opened."""
    since = duel_sides.c.unseen_since
    theirs = sa.select(duel_sides.c.duel_id).filter_by(user_id=user_id)
    latest = theirs.where(since > tx.now - UNSEEN_FOR).order_by(since.desc()).limit(UNSEEN_SHOWN)
    return [state_of(tx, LoadedDuel.load(tx, each)) for each in tx.query(latest).scalars().all()]
