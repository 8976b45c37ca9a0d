"""A duel's part of the contract. Each of its two players has a solo game of this kind."""

import sqlalchemy as sa

from core.modes.contract import Json, Record
from core.modes.duel import ratings
from core.modes.duel.contest import TIME_LIMIT, Contest, duel_of, open_sides
from core.modes.duel.refusals import DuelNotOver, NoDuelHints
from core.modes.duel.schema import DUE, KIND, duel_sides, duels
from core.modes.duel.state import DuelState, state_of
from core.modes.solitaire.mode import BoardMode
from core.runtime.app import App
from core.solitaire import SolitaireReview, SolitaireView
from core.storage.rows import Account, Game
from core.storage.schema import games
from core.storage.timers import set_timer
from core.storage.transactions import BatchWriter, Reader, Writer


class DuelMode(BoardMode):
    kind = KIND
    has_public_scores = False  # A profile would show the opponent what to beat.

    def rank(self, tx: BatchWriter, account: Account, game: Game, score: int) -> None:
        """Ratings move when the duel ends, not when one board does."""

    def check_hint(self) -> None:
        raise NoDuelHints

    def deadline(self, game: Game) -> int:
        return game.started_at + TIME_LIMIT

    def before_end(self, tx: BatchWriter, game: Game) -> None:
        """A move may touch only its own player, so it leaves ending the duel to the timer."""
        set_timer(tx, DUE, duel_of(tx, game.id), tx.now)

    def is_revealed(self, tx: Reader, game: Game) -> bool:
        return not Contest.load(tx, duel_of(tx, game.id)).is_open

    def details(self, tx: Reader, game: Game) -> DuelState:
        return state_of(tx, Contest.load(tx, duel_of(tx, game.id)))

    def export(self, tx: Reader, record: Record[SolitaireView]) -> Json:
        state: DuelState = record.details
        mine, other = state.sides_of(record.seat.game_id)
        before, after = mine.ratings or (None, None)
        duel = {
            "id": str(state.id),
            "server": str(state.guild_id) if state.guild_id else None,
            "stage": state.stage,
            "rated": state.is_rated,
            "result": mine.result,
            "opponent_score": other.score,
            "rating_before": before,
            "rating_after": after,
        }
        return super().export(tx, record) | {"duel": duel}

    async def review(self, app: App, game: Game) -> SolitaireReview:
        """Not until the end: the coach's own score would tell of cards that are still hidden."""
        if not await app.database.read(lambda tx: self.is_revealed(tx, game)):
            raise DuelNotOver
        return await super().review(app, game)

    def forget(self, tx: Writer, user_id: int) -> None:
        """The timer ends what this leaves undecided, so that no other player is locked here."""
        lapse = duels.update().values(invited_id=None, invited_name=None, due_at=tx.now)
        named = tx.execute(lapse.filter_by(invited_id=user_id).returning(duels.c.id))
        for duel_id in named.scalars().all():
            set_timer(tx, DUE, duel_id, tx.now)
        for side in open_sides(tx, user_id):
            ratings.note_rating(tx, side)
            tx.save(side)
            set_timer(tx, DUE, side.duel_id, tx.now)
        # Opponents see these boards, so they go now, however long the rest of a history takes.
        boards = sa.select(duel_sides.c.game_id).filter_by(user_id=user_id)
        tx.execute(games.delete().where(games.c.id.in_(boards)))


MODE = DuelMode()
