"""A game against a rival: what is stored of the rival's side, and how much of it may be seen.

The worker plays the rival's whole game soon after the deal, so no move waits for it. If the
player's board is full before that, the game stays open until the rival's moves arrive.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import sqlalchemy as sa

from core.cards import Card
from core.errors import Refusal
from core.modes.solitaire.mode import BoardMode, replay
from core.play.modes import Record
from core.runtime.findings import Findings
from core.runtime.timers import Timer
from core.solitaire import BlackjackSolitaire, Rival, SolitaireView
from core.storage.rows import Account, Game, Json, Row, State
from core.storage.schema import link, metadata, optional, required
from core.storage.transactions import BatchWriter, Reader
from core.translation import N_

THINK = "rival.think"  # a timer, whose subject is a game that the rival has yet to play

rival_games = sa.Table(
    "rival_games",
    metadata,
    link("game_id", "games.id", primary_key=True),
    *required(sa.Text, "rival"),
    *required(sa.Boolean, "is_shared"),
    *optional(sa.Text, "moves"),
)


class NoRivalHints(Refusal):
    _sentence = N_("A game against a rival has no hints.")


@dataclass
class RivalGame(Row):
    table = rival_games

    game_id: int
    rival: Rival
    is_shared: bool = False
    moves: str | None = None  # all of the rival's, once the worker has made them

    def __post_init__(self) -> None:
        self.rival = Rival(self.rival)


@dataclass(frozen=True, slots=True)
class RivalView(SolitaireView):
    """The player's own board, and the rival's as far as the same card."""

    rival: Rival
    their_board: Mapping[int, Card] | None  # in the order of play; None until the worker is done
    their_score: int | None  # This and `lead` are None until the game is over.
    lead: int | None  # the player's, in points; None too if they gave up

    @property
    def is_won(self) -> bool:
        return self.lead is not None and self.lead > 0


class RivalMode(BoardMode[RivalView]):
    kind = "rival"

    def rank(self, tx: BatchWriter, account: Account, game: Game, score: int) -> None:
        """These games are on no leaderboard."""

    def check_hint(self) -> None:
        raise NoRivalHints

    def is_waiting(self, tx: Reader, game: Game) -> bool:
        return rival_game(tx, game.id).moves is None

    def view(self, tx: Reader, game: Game, at: int) -> RivalView:
        """This is the one place that decides how many of the rival's moves can be seen."""
        own, stored = replay(game), rival_game(tx, game.id)
        board = score = lead = None
        if theirs := _rivals_side(game, stored):
            board = dict(islice(theirs.board.items(), None if game.is_over else game.ply))
            score = theirs.score if game.is_over else None
        if game.seat.score is not None and score is not None:
            lead = game.seat.score - score
        return RivalView(own.board, own.card, stored.rival, board, score, lead)

    def board_view(self, tx: Reader, game: Game) -> RivalView:
        return self.view(tx, game, 0)

    def export(self, tx: Reader, record: Record[RivalView]) -> Json:
        rival = {
            "name": record.view.rival,
            "moves": [str(slot) for slot in record.view.their_board or {}],
            "score": record.view.their_score,
            "shared": rival_game(tx, record.seat.game_id).is_shared,
        }
        return super().export(tx, record) | {"rival": rival}

    def audit(self, tx: Reader, findings: Findings, game: Game) -> None:
        """It does not ask the rival again, since the coach may have been retrained."""
        if theirs := _rivals_side(game, rival_game(tx, game.id)):
            findings.require(theirs.is_over, "its rival's board is not full")
        else:
            findings.require(game.state is not State.FINISHED, "its rival has no moves")
            findings.require(tx.get(Timer, THINK, game.id), "its rival has no moves, and no timer")
        super().audit(tx, findings, game)


MODE = RivalMode()


def rival_game(tx: Reader, game_id: int) -> RivalGame:
    if not (stored := tx.get(RivalGame, game_id)):
        raise LookupError(f"Game {game_id} has no rival.")
    return stored


def _rivals_side(game: Game, stored: RivalGame) -> BlackjackSolitaire | None:
    return None if stored.moves is None else replay(game, stored.moves)
