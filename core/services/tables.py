"""What people do at a shared table. A press that comes too late just shows the newest state."""

import sqlalchemy as sa

from core.modes.tables.refusals import (
    AlreadySeated,
    NobodySeated,
    NotHost,
    NotInRound,
    NotSeated,
    SeatedAtAnotherTable,
    SeatedInAnotherServer,
    SeatsClosed,
    TableFull,
)
from core.money import parse_wager
from core.runtime.app import Caller, reads, writes
from core.services.accounts import visit
from core.services.lifecycle import take_wager
from core.services.replay import stored_moves
from core.services.table_rounds import WAIT, SharedRound, TableState
from core.shuffle import new_secret
from core.storage.games import add_game, add_seat, new_game_id
from core.storage.rows import Game, Kind, Seat, State, Table
from core.storage.schema import tables
from core.storage.tx import Tx
from core.storage.writes import Write
from core.twentyone import Move
from core.twentyone.game import MAX_SEATS


def _current(tx: Tx, game_id: int) -> SharedRound:
    shared = SharedRound.load(tx, game_id, lock=True)
    shared.catch_up()
    return shared


def _is_at(shared: SharedRound, game_id: int, state: State) -> bool:
    return shared.game.id == game_id and shared.game.state is state


def _shown(shared: SharedRound) -> TableState:
    shared.tx.flush()
    return shared.state()


def _open_lobby(tx: Tx, table: Table) -> TableState:
    game = Game(table.game_id, Kind.TABLE, State.LOBBY, "", "", "", new_secret(), tx.now)
    game.deadline = tx.now + WAIT
    add_game(tx, game)
    tx.queue(Write.ADD_TABLE, dict(vars(table)))
    return _shown(SharedRound(tx, table, game))


@reads
def look(tx: Tx, game_id: int) -> TableState:
    return SharedRound.load(tx, game_id, lock=False).state()


@writes
def host(tx: Tx, caller: Caller, guild_id: int, channel_id: int) -> TableState:
    """Open a lobby. Someone already seated in this server gets their own table back."""
    if seated := tx.open_games(caller.id).get(Kind.TABLE):
        shared = SharedRound.load(tx, seated.id, lock=False)
        if shared.table.guild_id != guild_id:
            raise SeatedInAnotherServer
        return shared.state()
    visit(tx, caller)
    return _open_lobby(tx, Table(new_game_id(), caller.id, guild_id, channel_id))


@writes
def show_in(tx: Tx, game_id: int, channel_id: int, message_id: int) -> TableState:
    """Record the message that the clock should keep up to date."""
    shared = SharedRound.load(tx, game_id, lock=True)
    shared.table.channel_id, shared.table.message_id = channel_id, message_id
    shared.save_table(changed=False)
    return _shown(shared)


@writes
def join(tx: Tx, caller: Caller, game_id: int, wager: str) -> TableState:
    shared = _current(tx, game_id)
    game = shared.game
    if (at := game.seat_of(caller.id)) is not None and not game.is_over:
        raise AlreadySeated(game.seats[at].wager, game.state is State.LOBBY)
    if not _is_at(shared, game_id, State.LOBBY):
        raise SeatsClosed
    if len(game.seats) == MAX_SEATS:
        raise TableFull(MAX_SEATS)
    if Kind.TABLE in tx.open_games(caller.id):
        raise SeatedAtAnotherTable

    account = visit(tx, caller)
    cents = parse_wager(wager, account.bankroll, tx.rules.table_limit)
    position = game.seats[-1].position + 1 if game.seats else 0
    seat = Seat(game.id, position, caller.id, cents, account.phrase, open_as=Kind.TABLE)
    game.seats.append(seat)
    add_seat(tx, seat)
    take_wager(tx, account, seat)
    shared.save_table()
    return _shown(shared)


@writes
def leave(tx: Tx, caller: Caller, game_id: int) -> TableState:
    shared = _current(tx, game_id)
    if _is_at(shared, game_id, State.LOBBY):
        at = shared.game.seat_of(caller.id)
        if at is None:
            raise NotSeated
        shared.unseat(at)
    return _shown(shared)


@writes
def deal(tx: Tx, caller: Caller, game_id: int) -> TableState:
    shared = _current(tx, game_id)
    if _is_at(shared, game_id, State.LOBBY):
        if caller.id != shared.table.host_id:
            raise NotHost(WAIT)
        if not shared.game.seats:
            raise NobodySeated
        shared.deal()
    return _shown(shared)


@writes
def play(tx: Tx, caller: Caller, game_id: int, ply: int, move: Move) -> TableState:
    """Move, unless this seat has moved since the message was drawn at `ply`. Others may have."""
    shared = _current(tx, game_id)
    if _is_at(shared, game_id, State.OPEN):
        at = shared.game.seat_of(caller.id)
        if at is None:
            raise NotInRound
        has_moved = any(seat == at for seat, _ in stored_moves(shared.game)[ply:])
        if shared.game.seats[at].idle_at is not None and not has_moved:
            shared.play(at, move)
    return _shown(shared)


@writes
def play_again(tx: Tx, caller: Caller, game_id: int) -> TableState:
    """Open the next round in the same message, with whoever pressed first as its host."""
    shared = _current(tx, game_id)
    if shared.game.id != game_id or not shared.game.is_over:
        return _shown(shared)
    old = shared.table
    visit(tx, caller)
    old.next_id = new_game_id()
    shared.save_table()
    table = Table(old.next_id, caller.id, old.guild_id, old.channel_id, old.version, old.message_id)
    table.previous_id = game_id if shared.game.state is State.FINISHED else None
    return _open_lobby(tx, table)


@writes
def pass_deadline(tx: Tx, game_id: int) -> TableState | None:
    """None if another process has the table, and so will see to its deadline."""
    mine = sa.select(tables.c.game_id).filter_by(game_id=game_id).with_for_update(skip_locked=True)
    if not tx.query(mine).first():
        return None
    return _shown(_current(tx, game_id))
