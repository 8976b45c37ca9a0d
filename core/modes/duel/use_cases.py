"""Following a duel to its end. Its moves are Solitaire's."""

import sqlalchemy as sa

from core.modes.duel.loaded import LoadedDuel, duel_of, open_sides
from core.modes.duel.refusals import DuelNotOver
from core.modes.duel.schema import DUE, duels
from core.modes.duel.state import DuelState, state_of
from core.modes.solitaire.mode import replay
from core.runtime.app import App, Caller
from core.runtime.use_cases import read, write
from core.solitaire import SolitaireReview, review
from core.storage.timers import set_timer
from core.storage.transactions import Reader, Writer

INVITATIONS_SHOWN = 5
LATELY = 600  # seconds


@read
def look(tx: Reader, duel_id: int) -> DuelState:
    return state_of(tx, LoadedDuel.load(tx, duel_id))


@write
def catch_up(tx: Writer, duel_id: int) -> DuelState:
    """End the duel if both players are done or its time is up. Also the handler of its timer."""
    loaded = LoadedDuel.lock(tx, duel_id)
    if loaded.is_open:
        set_timer(tx, DUE, duel_id, loaded.duel.due_at)
    tx.flush()
    return state_of(tx, loaded)


of_game = read(duel_of)


@read
def open_duels(tx: Reader, caller: Caller) -> list[DuelState]:
    """The player's own, and then the latest challenges that name them in this server."""
    named = sa.select(duels.c.id).filter_by(invited_id=caller.id, guild_id=caller.guild_id)
    invitations = tx.query(named.order_by(duels.c.id.desc()).limit(INVITATIONS_SHOWN)).scalars()
    ids = [*(side.duel_id for side in open_sides(tx, caller.id)), *invitations]
    return [state_of(tx, LoadedDuel.load(tx, duel_id)) for duel_id in ids]


@read
def just_ended(tx: Reader) -> list[int]:
    return list(tx.query(sa.select(duels.c.id).where(duels.c.ended_at > tx.now - LATELY)).scalars())


async def compare(
    app: App, caller: Caller, duel_id: int
) -> tuple[DuelState, list[SolitaireReview | None]]:
    """An ended duel, and the coach's review of each board that is still stored."""
    with app.worker.backlog.admit(caller.id):
        loaded, state = await _ended(app, duel_id)
        return state, [
            await app.worker.slow(review, replay(loaded.games[at]))
            if player.board is not None
            else None
            for at, player in enumerate(state.players)
        ]


@read
def _ended(tx: Reader, duel_id: int) -> tuple[LoadedDuel, DuelState]:
    loaded = LoadedDuel.load(tx, duel_id)
    if loaded.is_open:
        raise DuelNotOver
    return loaded, state_of(tx, loaded)
