"""A solo round of the Game of 21."""

from dataclasses import dataclass

from core.money import parse_wager
from core.runtime.app import Caller, moves, reads
from core.services.accounts import account_for, visit
from core.services.bank import Funds, funds_of
from core.services.lifecycle import Note, new_solo_game, own_game, settle_round, take_wager
from core.services.replay import add_round_move, replay_round
from core.storage.games import add_game, save_game
from core.storage.rows import Game, Kind
from core.storage.tx import Tx
from core.twentyone import Game21View, Move


@dataclass(frozen=True, slots=True)
class Round:
    game_id: int
    ply: int
    view: Game21View
    funds: Funds
    note: Note | None = None


def _shown(tx: Tx, caller: Caller, game: Game, note: Note | None = None) -> Round:
    funds = funds_of(tx, account_for(tx, caller.id))
    return Round(game.id, game.ply, replay_round(game).view(), funds, note)


def _latest(tx: Tx, caller: Caller) -> Round:
    game = own_game(tx, caller.id, account_for(tx, caller.id).last_round, Kind.TWENTYONE)
    return _shown(tx, caller, game, Note.OUT_OF_DATE)


@reads
def resume(tx: Tx, caller: Caller) -> Round | Funds:
    """The open round, or else what there is to wager."""
    if game := tx.open_games(caller.id).get(Kind.TWENTYONE):
        return _shown(tx, caller, game, Note.RESUMED)
    return funds_of(tx, account_for(tx, caller.id))


@reads
def look(tx: Tx, caller: Caller, game_id: int, ply: int) -> Round:
    """The round if it is open at `ply`, or else the latest one with a note."""
    game = own_game(tx, caller.id, game_id, Kind.TWENTYONE)
    return _shown(tx, caller, game) if game.awaits(ply) else _latest(tx, caller)


@moves
def deal(tx: Tx, caller: Caller, wager: str, after: int | None = None) -> Round:
    """Deal, unless a round is open. A button gives `after`: the latest round that it knew of."""
    account = visit(tx, caller)
    if game := tx.open_games(caller.id).get(Kind.TWENTYONE):
        return _shown(tx, caller, game, Note.WAGER_IGNORED)
    if after is not None and after != account.last_round:
        return _latest(tx, caller)

    cents = parse_wager(wager, account.bankroll, tx.rules.table_limit)
    game = new_solo_game(tx, account, Kind.TWENTYONE, cents)
    account.last_round = game.id
    add_game(tx, game)
    take_wager(tx, account, game.seat)
    return _shown(tx, caller, game)


@moves
def play(tx: Tx, caller: Caller, game_id: int, ply: int, move: Move) -> Round:
    """Make move number `ply`, if that is still the move to be made."""
    game = own_game(tx, caller.id, game_id, Kind.TWENTYONE)
    if not game.awaits(ply):
        return _latest(tx, caller)

    account = visit(tx, caller)
    played = replay_round(game).play(move)
    add_round_move(game, 0, move)
    if played.is_over:
        settle_round(tx, game, played)
    else:
        save_game(tx, game)
    return Round(game.id, game.ply, played.view(), funds_of(tx, account))
