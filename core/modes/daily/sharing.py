"""Sharing a daily result, once in each place: a server, or else a private channel."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.modes.daily.mode import MODE, Daily, day_of
from core.modes.daily.refusals import AlreadyShared, NothingToShare
from core.modes.daily.schema import daily_shares
from core.modes.lifecycle import own_game
from core.modes.solitaire.mode import replay
from core.runtime.app import Caller
from core.runtime.use_cases import write
from core.servers.gate import admit
from core.solitaire.scoring import hand_points
from core.storage.rows import State
from core.storage.transactions import Writer


@dataclass(frozen=True, slots=True)
class Result:
    """A finished daily deal, with nothing that gives a card away."""

    day: int
    hand_points: list[int]
    streak: int


@write
def share(tx: Writer, caller: Caller, game_id: int, place_id: int) -> Result:
    """Call it before posting, so that of two presses only one posts."""
    tx.lock_players([caller.id])
    admit(tx, caller)
    game = own_game(tx, caller.id, game_id, Daily)
    if game.state is not State.FINISHED:
        raise NothingToShare
    day = day_of(game.seat)
    this_share = {"user_id": caller.id, "day": day, "place_id": place_id}
    if tx.query(sa.select(daily_shares).filter_by(**this_share)).first():
        raise AlreadyShared
    tx.execute(daily_shares.insert(), **this_share)
    return Result(day, hand_points(replay(game).board), MODE.streak(tx, game))


@write
def unshare(tx: Writer, caller: Caller, day: int, place_id: int) -> None:
    """The post failed, so the player may try again."""
    tx.execute(daily_shares.delete().filter_by(user_id=caller.id, day=day, place_id=place_id))
