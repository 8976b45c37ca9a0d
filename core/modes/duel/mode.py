"""A duel as a mode, and in exports and deletions. Each player has a solo game of this kind."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.admin.voiding import void_game
from core.days import iso_time
from core.errors import Refusal
from core.modes.duel.loaded import TIME_LIMIT, LoadedDuel, deadline_of, duel_of, open_sides
from core.modes.duel.ranking import IDLE, stored_rating
from core.modes.duel.ratings import note_rating
from core.modes.duel.schema import DUE, KIND, Duel, Stage, duel_sides, duels
from core.modes.duel.state import DuelState, state_of
from core.modes.solitaire.mode import BoardMode, replay
from core.play.modes import Record
from core.runtime import outages
from core.runtime.app import App
from core.runtime.timers import cancel_timer, set_timer
from core.solitaire import SolitaireReview, SolitaireView
from core.storage.rows import Account, Game, Json
from core.storage.transactions import BatchWriter, Reader, Writer
from core.translation import N_


class DuelNotOver(Refusal):
    _sentence = N_("The review opens once both players are done.")


class NoDuelHints(Refusal):
    _sentence = N_("A duel has no hints.")


@dataclass(frozen=True, slots=True)
class DuelView(SolitaireView):
    """A player's own board, and the duel as anyone may see it."""

    duel: DuelState


class DuelMode(BoardMode[DuelView]):
    kind = KIND
    has_public_scores = False  # A profile would show the opponent what to beat.

    def rank(self, tx: BatchWriter, account: Account, game: Game, score: int) -> None:
        """Ratings move when the duel ends, not when one board does."""

    def check_hint(self) -> None:
        raise NoDuelHints

    def deadline(self, tx: Reader, game: Game) -> int:
        return outages.deadline(tx, game.started_at, TIME_LIMIT, game.ended_at)

    def before_end(self, tx: BatchWriter, game: Game) -> None:
        """A move may touch only its own player, so it leaves ending the duel to the timer."""
        set_timer(tx, DUE, duel_of(tx, game.id), tx.now)

    def is_revealed(self, tx: Reader, game: Game) -> bool:
        own = sa.select(duels.c.ended_at).join(duel_sides).where(duel_sides.c.game_id == game.id)
        return tx.query(own).scalar() is not None

    def view(self, tx: Reader, game: Game, at: int) -> DuelView:
        own = replay(game).view()
        return DuelView(
            own.board, own.card, state_of(tx, LoadedDuel.load(tx, duel_of(tx, game.id)))
        )

    def export(self, tx: Reader, record: Record[DuelView]) -> Json:
        state = record.view.duel
        mine, other = state.sides_of(record.seat.game_id)
        before, after = mine.ratings or (None, None)
        duel = {
            "id": str(state.id),
            "server": str(state.guild_id) if state.guild_id else None,
            "stage": state.stage,
            "rated": state.is_rated,
            "result": mine.result,
            "result_seen": mine.has_seen_result,
            "opponent_score": other.score,
            "rating_before": before,
            "rating_after": after,
        }
        return super().export(tx, record) | {"duel": duel}

    async def review(self, app: App, game: Game) -> SolitaireReview:
        """Only once the duel is over: the coach's own score would give hidden cards away."""
        if not await app.database.read(lambda tx: self.is_revealed(tx, game)):
            raise DuelNotOver
        return await super().review(app, game)


MODE = DuelMode()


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
            "lapses_at": iso_time(deadline_of(tx, duel)),
        }
        for duel in tx.load(Duel, waiting.where(made | (duels.c.invited_id == user_id)))
    ]
    return {"rating": rating, "challenges": challenges}


def forget(tx: Writer, user_id: int) -> bool:
    """Leaves it to the timers to end their open duels, so that no other player is locked here."""
    invitations = sa.select(duels.c.id).filter_by(invited_id=user_id).with_for_update()
    lapsed = tx.execute(invitations).scalars().all()
    lapse = duels.update().values(invited_id=None, invited_name=None, due_at=0)
    tx.execute(lapse.where(duels.c.id.in_(lapsed)))
    sides = open_sides(tx, user_id)
    for side in sides:
        if side.game_id and (game := tx.game(side.game_id)) and game.ply:
            note_rating(tx, side)
    cancel_timer(tx, IDLE, user_id)
    for duel_id in (*lapsed, *(side.duel_id for side in sides)):
        set_timer(tx, DUE, duel_id, tx.now)
    # Foreign keys would do this too, but too late when a long history is deleted in steps.
    tx.execute(duel_sides.update().filter_by(user_id=user_id).values(user_id=None, game_id=None))
    return bool(lapsed)


def void(tx: Writer, duel_or_game: int) -> bool:
    """Call off the open duel with this id, or with this game. Nothing is replayed or rated."""
    of_game = sa.select(duel_sides.c.duel_id).filter_by(game_id=duel_or_game)
    duel = tx.get(Duel, tx.query(of_game).scalar() or duel_or_game, lock=True)
    if not duel or duel.ended_at is not None:
        return False
    for game in LoadedDuel.load(tx, duel.id).games.values():
        if not game.is_over:
            void_game(tx, game.id)
    LoadedDuel.load(tx, duel.id).void(tx)
    return True
