"""How a player's Solitaire is coming on: their milestones, and what their mistakes cost.

Both leave out games with a hint, and games whose scores are not public.
"""

from collections.abc import Callable

import sqlalchemy as sa

from core.modes.solitaire.mode import MODE, kinds_with_public_scores, replay
from core.play.milestones import Rule, Track
from core.runtime.app import Caller, read
from core.solitaire.scoring import hand_points
from core.storage.rows import Game, Seat
from core.storage.schema import games, seats
from core.storage.transactions import Reader
from core.translation import _

CAREFUL = 5  # points lost to mistakes
GAMES_COMPARED = 20


def _best_of(measure: Callable[[Game, Seat], int]) -> Rule:
    def rule(tx: Reader, game: Game, seat: Seat, best: int) -> int:
        counts = game.kind in kinds_with_public_scores(tx) and seat.hinted_at is None
        return max(best, int(measure(game, seat))) if counts else best

    return rule


TRACKS = [
    Track(
        "solitaire.score",
        {20: 3, 30: 15, 40: 40, 50: 200},
        lambda score: _("{count} points in Solitaire without hints", count=score),
        MODE.kind,
        _best_of(lambda game, seat: seat.score or 0),
    ),
    Track(
        "solitaire.short",
        {1: 6},
        lambda target: _("21 in both short columns in Solitaire, without hints"),
        MODE.kind,
        _best_of(lambda game, seat: hand_points(replay(game).board).count(10) == 2),
    ),
    Track(
        "solitaire.careful",
        {1: 25},
        lambda target: _(
            "a game of Solitaire with under {count} points lost to mistakes", count=CAREFUL
        ),
        MODE.kind,
        _best_of(lambda game, seat: (seat.lost or 0) < 1000 * CAREFUL),
        needs_grade=True,
    ),
    Track(
        "solitaire.faultless",
        {1: 200},
        lambda target: _("a game of Solitaire with no mistake or hint"),
        MODE.kind,
        _best_of(lambda game, seat: not seat.mistakes),
        needs_grade=True,
    ),
]


def cards_placed(tx: Reader, caller: Caller) -> int | None:
    """In the player's open game, if they have one."""
    game = tx.open_game(caller.id, MODE.open_as())
    return game.ply if game else None


@read
def latest_losses(tx: Reader, user_id: int) -> list[float]:
    """The points that each of the latest graded games lost to mistakes. Oldest first."""
    latest = (
        sa.select(seats.c.lost)
        .join(games)
        .where(seats.c.user_id == user_id, seats.c.score.is_not(None), seats.c.lost.is_not(None))
        .where(seats.c.hinted_at.is_(None), games.c.kind.in_(kinds_with_public_scores(tx)))
        .order_by(seats.c.game_id.desc())
        .limit(GAMES_COMPARED)
    )
    return [lost / 1000 for lost in reversed(tx.query(latest).scalars().all())]
