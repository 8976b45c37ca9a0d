"""What people do at a table. A press that comes too late just shows the newest state."""

import sqlalchemy as sa

from core.economy.economies import economy_by_id, economy_in
from core.economy.wallets import open_wallet
from core.modes.lifecycle import set_deadline
from core.modes.solo21.replay import stored_moves
from core.modes.stakes import stake
from core.modes.tables import refusals
from core.modes.tables.mode import MODE
from core.modes.tables.rounds import WAIT, SharedRound, TableState
from core.modes.tables.schema import TableRound, Turn
from core.money import parse_wager
from core.players.accounts import visit
from core.runtime.app import Caller
from core.runtime.use_cases import read, write
from core.servers.gate import admit
from core.shuffle import new_secret
from core.storage.games import new_game_id
from core.storage.rows import Game, Seat, State
from core.storage.schema import timers
from core.storage.transactions import Reader, Writer
from core.twentyone import Move
from core.twentyone.game import MAX_SEATS

pass_deadline = write(MODE.pass_deadline)


@read
def look(tx: Reader, game_id: int) -> TableState:
    return SharedRound.load(tx, game_id).state(tx)


@read
def running(tx: Reader) -> list[int]:
    """The ids of the rounds that have not ended."""
    return list(tx.query(sa.select(timers.c.subject).filter_by(name=MODE.deadline_timer)).scalars())


@write
def host(tx: Writer, caller: Caller, guild_id: int, channel_id: int) -> TableState:
    """Open a lobby. Someone already seated in this server gets their own table back."""
    economy = economy_in(tx, guild_id)
    if seated := tx.open_game(caller.id, MODE.open_as(economy.id)):
        shared = SharedRound.load(tx, seated.id)
        if shared.table.guild_id != guild_id:
            raise refusals.SeatedInAnotherServer
        return shared.state(tx)
    admit(tx, caller)
    visit(tx, caller)
    return _open_lobby(tx, TableRound(new_game_id(), caller.id, guild_id, channel_id, economy.id))


@write
def show_in(tx: Writer, game_id: int, channel_id: int, message_id: int) -> TableState:
    """Record the message that must be kept up to date."""
    shared = SharedRound.load(tx, game_id, lock=True)
    shared.table.channel_id, shared.table.message_id = channel_id, message_id
    tx.save(shared.table)
    return _shown(tx, shared)


@write
def join(tx: Writer, caller: Caller, game_id: int, wager: str) -> TableState:
    shared = _current(tx, game_id)
    game, economy = shared.game, economy_by_id(tx, shared.table.economy)
    if (at := game.seat_of(caller.id)) is not None and not game.is_over:
        raise refusals.AlreadySeated(game.seats[at].wager, game.state is State.LOBBY)
    if not _is_at(shared, game_id, State.LOBBY):
        raise refusals.SeatsClosed
    if len(game.seats) == MAX_SEATS:
        raise refusals.TableFull(MAX_SEATS)
    if tx.open_game(caller.id, MODE.open_as(economy.id)):
        raise refusals.SeatedAtAnotherTable

    admit(tx, caller)
    account = visit(tx, caller)
    wallet = open_wallet(tx, caller.id, economy)
    cents = parse_wager(wager, wallet.bankroll, economy.table_limit)
    position = game.seats[-1].position + 1 if game.seats else 0
    seat = Seat(game.id, position, caller.id, MODE.open_as(economy.id))
    game.seats.append(seat)
    shared.turns[position] = Turn(game.id, position, account.phrase)
    tx.add(seat)
    tx.add(shared.turns[position])
    stake(tx, wallet, seat, cents)
    shared.mark_changed(tx)
    return _shown(tx, shared)


@write
def leave(tx: Writer, caller: Caller, game_id: int) -> TableState:
    shared = _current(tx, game_id)
    if _is_at(shared, game_id, State.LOBBY):
        at = shared.game.seat_of(caller.id)
        if at is None:
            raise refusals.NotSeated
        shared.unseat(tx, at)
    return _shown(tx, shared)


@write
def deal(tx: Writer, caller: Caller, game_id: int) -> TableState:
    shared = _current(tx, game_id)
    if _is_at(shared, game_id, State.LOBBY):
        if caller.id != shared.table.host_id:
            raise refusals.NotHost(WAIT)
        if not shared.game.seats:
            raise refusals.NobodySeated
        shared.deal(tx)
    return _shown(tx, shared)


@write
def play(tx: Writer, caller: Caller, game_id: int, ply: int, move: Move) -> TableState:
    """Move, unless this seat has moved since the message was drawn at `ply`. Others may have."""
    shared = _current(tx, game_id)
    if _is_at(shared, game_id, State.OPEN):
        at = shared.game.seat_of(caller.id)
        if at is None:
            raise refusals.NotInRound
        has_moved = any(seat == at for seat, _ in stored_moves(shared.game)[ply:])
        if shared.turn_of(at) and not has_moved:
            shared.play(tx, at, move)
    return _shown(tx, shared)


@write
def play_again(tx: Writer, caller: Caller, game_id: int) -> TableState:
    """Open the next round in the same message, with whoever pressed first as its host."""
    shared = _current(tx, game_id)
    if shared.game.id != game_id or not shared.game.is_over:
        return _shown(tx, shared)
    admit(tx, caller)
    old = shared.table
    visit(tx, caller)
    old.next_id = new_game_id()
    shared.mark_changed(tx)
    economy = economy_in(tx, old.guild_id)
    table = TableRound(old.next_id, caller.id, old.guild_id, old.channel_id, economy.id)
    table.version, table.message_id = old.version, old.message_id
    table.previous_id = game_id if shared.game.state is State.FINISHED else None
    return _open_lobby(tx, table)


def _current(tx: Writer, game_id: int) -> SharedRound:
    shared = SharedRound.load(tx, game_id, lock=True)
    shared.catch_up(tx)
    return shared


def _is_at(shared: SharedRound, game_id: int, state: State) -> bool:
    return shared.game.id == game_id and shared.game.state is state


def _shown(tx: Writer, shared: SharedRound) -> TableState:
    tx.flush()
    return shared.state(tx)


def _open_lobby(tx: Writer, table: TableRound) -> TableState:
    game = Game(table.game_id, MODE.kind, MODE.rules, new_secret(), tx.now, State.LOBBY)
    table.deal_at = tx.now + WAIT
    tx.add(game)
    tx.add(table)
    set_deadline(tx, game, table.deal_at)
    return _shown(tx, SharedRound(table, game, {}))
