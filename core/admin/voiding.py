"""Calling off a game that cannot go on. Nothing is replayed, so this works on damaged rows."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.economy.ledger import post
from core.economy.wallets import find_wallet
from core.errors import Refusal
from core.play.features import all_features, mode_named
from core.play.games import end_game, lock_game
from core.play.modes import Shared
from core.privacy.deletion import erase_if_leaving
from core.runtime.app import write
from core.runtime.findings import count_rows
from core.servers.gate import return_round
from core.storage.rows import EntryKind, State
from core.storage.schema import games, ledger
from core.storage.transactions import Writer


class AlreadyOver(Refusal):
    """Only the host sees this, so it is not translated."""


@dataclass(frozen=True, slots=True)
class Voided:
    kind: str
    refunds: dict[int, int]  # cents, by player


def void_game(tx: Writer, game_id: int) -> Voided:
    """Return every stake and end the game with no result. It stays in its players' history."""
    kind = tx.query(sa.select(games.c.kind).filter_by(id=game_id)).scalar()
    if kind is None:
        raise Refusal(f"There is no game {game_id}. To list open games, run: twentyone player ID")
    if isinstance(mode := mode_named(tx, kind), Shared):
        mode.void(tx, game_id)
    # The stored state may be the damaged part, and then the game would not load.
    tx.execute(games.update().filter_by(id=game_id, ended_at=None).values(state=State.OPEN))
    game = lock_game(tx, game_id)
    if not game or game.is_over:
        raise AlreadyOver(f"Game {game_id} has ended, so it holds no stake. Nothing was changed.")
    game.seats = [seat for seat in game.seats if seat.user_id]
    players = [seat.user_id for seat in game.seats if seat.user_id]
    refunds = {user_id: _refund(tx, user_id, game_id) for user_id in players}
    for seat in game.seats:
        seat.payout = seat.outcome = seat.score = None
        seat.ungraded = False
    end_game(tx, game, State.VOID)
    for user_id in players:
        erase_if_leaving(tx, user_id)
    return Voided(kind, refunds)


@write
def void(tx: Writer, game_id: int) -> Voided:
    """Like `void_game`, but the id may also be that of a duel, or of its finished board."""
    if not count_rows(tx, games, games.c.id == game_id, games.c.ended_at.is_(None)):
        for feature in all_features(tx):
            if feature.void and feature.void(tx, game_id):
                return Voided(feature.name, {})
    return void_game(tx, game_id)


def _refund(tx: Writer, user_id: int, game_id: int) -> int:
    """Give back what the ledger took. Unlike a seat, the ledger cannot have been changed."""
    totals = sa.select(ledger.c.economy, sa.func.sum(ledger.c.amount)).group_by(ledger.c.economy)
    refunded = 0
    for economy, total in tx.query(totals.filter_by(user_id=user_id, game_id=game_id)).all():
        if total < 0 and (wallet := find_wallet(tx, user_id, economy)):
            cents = -int(total)
            return_round(tx, wallet, game_id)
            post(tx, wallet, EntryKind.REFUND, cents, in_play=-cents, game_id=game_id)
            refunded += cents
    return refunded
