"""A duel's part of the contract. Each of its two players has a solo game of this kind."""

from dataclasses import dataclass

from core.modes.contract import Json, Record
from core.modes.duel.loaded import TIME_LIMIT, LoadedDuel, duel_of
from core.modes.duel.refusals import DuelNotOver, NoDuelHints
from core.modes.duel.schema import DUE, KIND
from core.modes.duel.state import DuelState, state_of
from core.modes.solitaire.mode import BoardMode, replay
from core.runtime.app import App
from core.solitaire import SolitaireReview, SolitaireView
from core.storage.rows import Account, Game
from core.storage.timers import set_timer
from core.storage.transactions import BatchWriter, Reader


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

    def deadline(self, game: Game) -> int:
        return game.started_at + TIME_LIMIT

    def before_end(self, tx: BatchWriter, game: Game) -> None:
        """A move may touch only its own player, so it leaves ending the duel to the timer."""
        set_timer(tx, DUE, duel_of(tx, game.id), tx.now)

    def is_revealed(self, tx: Reader, game: Game) -> bool:
        return not LoadedDuel.load(tx, duel_of(tx, game.id)).is_open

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


MODE = DuelMode()
