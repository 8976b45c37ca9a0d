"""Making a challenge, and answering it."""

from dataclasses import replace

from core.modes.duel import pairs
from core.modes.duel.loaded import TIME_LIMIT, LoadedDuel, open_sides
from core.modes.duel.refusals import (
    DuelNotOver,
    NotInvited,
    NotYourDuel,
    OpponentGone,
    OwnChallenge,
    RematchOpen,
    TooManyDuels,
)
from core.modes.duel.schema import DUE, Duel, Side, Stage, duels
from core.modes.duel.state import DuelState, state_of
from core.players.accounts import known_account, visit
from core.runtime.app import Caller
from core.runtime.use_cases import write
from core.servers.gate import admit, is_banned
from core.servers.refusals import Banned
from core.shuffle import new_secret
from core.storage.games import new_game_id
from core.storage.rows import Account
from core.storage.timers import set_timer
from core.storage.transactions import Writer

OPEN_LIMIT = 5  # Challenges that others send do not count, or they could lock a player out.


@write
def challenge(
    tx: Writer, caller: Caller, channel_id: int, opponent: tuple[int, str] | None = None
) -> DuelState:
    """`opponent` is an id and a name. Without one, anyone may accept."""
    return _challenge(tx, caller, channel_id, opponent)


@write
def accept(tx: Writer, caller: Caller, duel_id: int) -> DuelState:
    """If the challenge is no longer open, this only says what became of it."""
    loaded = LoadedDuel.lock(tx, duel_id, caller.id)
    if loaded.duel.stage is Stage.CHALLENGE:
        _accept(tx, caller, loaded)
    return _shown(tx, loaded)


@write
def cancel(tx: Writer, caller: Caller, duel_id: int) -> DuelState:
    """The challenger takes a challenge back, or the one it names turns it down."""
    loaded = LoadedDuel.lock(tx, duel_id)
    if loaded.duel.stage is Stage.CHALLENGE:
        if caller.id not in (*loaded.players, loaded.duel.invited_id):
            raise NotYourDuel
        loaded.call_off(tx, Stage.CANCELLED)
    return _shown(tx, loaded)


@write
def rematch(tx: Writer, caller: Caller, duel_id: int, channel_id: int) -> DuelState:
    """Challenge the same opponent again or, if they asked first, accept."""
    last = LoadedDuel.lock(tx, duel_id)
    if caller.id not in last.players:
        raise NotYourDuel
    if last.is_open:
        raise DuelNotOver
    if last.duel.rematch_id and (asked := LoadedDuel.lock(tx, last.duel.rematch_id)).is_open:
        if asked.duel.invited_id != caller.id:
            raise RematchOpen
        _accept(tx, caller, asked)
        return _shown(tx, asked)

    (other,) = (each for each in _shown(tx, last).players if each.user_id != caller.id)
    if not other.user_id:
        raise OpponentGone
    made = _challenge(tx, caller, channel_id, (other.user_id, other.name or ""))
    last.duel.rematch_id = made.id
    return made


@write
def show_in(tx: Writer, duel_id: int, channel_id: int, message_id: int) -> DuelState:
    """Remember the duel's public message."""
    place = duels.update().values(channel_id=channel_id, message_id=message_id)
    tx.execute(place.filter_by(id=duel_id))
    return state_of(tx, LoadedDuel.load(tx, duel_id))


def _challenge(
    tx: Writer, caller: Caller, channel_id: int, opponent: tuple[int, str] | None
) -> DuelState:
    duel = Duel(new_game_id(), new_secret(), tx.now + TIME_LIMIT, caller.guild_id, channel_id)
    duel.invited_id, duel.invited_name = opponent or (None, None)
    if duel.invited_id == caller.id:
        raise OwnChallenge
    _admit(tx, caller)
    side = Side(duel.id, 0, caller.id)
    tx.add(duel)
    tx.add(side)
    set_timer(tx, DUE, duel.id, duel.due_at)
    may_ping = opponent is not None and pairs.take_ping(tx, caller.id, opponent[0])
    return replace(_shown(tx, LoadedDuel(duel, [side], {})), is_new=True, may_ping=may_ping)


def _accept(tx: Writer, caller: Caller, loaded: LoadedDuel) -> None:
    (challenger,) = loaded.players
    if caller.id == challenger:
        raise OwnChallenge
    if loaded.duel.invited_id not in (None, caller.id):
        raise NotInvited
    if is_banned(tx, caller.id, loaded.duel.guild_id):  # They may be pressing somewhere else.
        raise Banned
    if is_banned(tx, challenger, loaded.duel.guild_id):
        loaded.call_off(tx, Stage.CANCELLED)
        return
    loaded.start(tx, known_account(tx, challenger), _admit(tx, caller))


def _admit(tx: Writer, caller: Caller) -> Account:
    """The account of someone who may open one more duel. Its lock keeps the count true."""
    admit(tx, caller)
    account = visit(tx, caller)
    tx.flush()
    if len(open_sides(tx, caller.id)) >= OPEN_LIMIT:
        raise TooManyDuels(OPEN_LIMIT)
    return account


def _shown(tx: Writer, loaded: LoadedDuel) -> DuelState:
    tx.flush()
    return state_of(tx, loaded)
