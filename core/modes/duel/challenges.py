"""Making a challenge, and answering it."""

from dataclasses import replace

from core.modes.duel import pairs
from core.modes.duel.contest import TIME_LIMIT, Contest, open_sides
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
    contest = Contest.lock(tx, duel_id, caller.id)
    if contest.duel.stage is Stage.CHALLENGE:
        _accept(tx, caller, contest)
    return _shown(tx, contest)


@write
def cancel(tx: Writer, caller: Caller, duel_id: int) -> DuelState:
    """The challenger takes a challenge back, or the one it names turns it down."""
    contest = Contest.lock(tx, duel_id)
    if contest.duel.stage is Stage.CHALLENGE:
        if caller.id not in (*contest.players, contest.duel.invited_id):
            raise NotYourDuel
        contest.call_off(tx, Stage.CANCELLED)
    return _shown(tx, contest)


@write
def rematch(tx: Writer, caller: Caller, duel_id: int, channel_id: int) -> DuelState:
    """Challenge the same opponent again or, if they asked first, accept."""
    last = Contest.lock(tx, duel_id)
    if caller.id not in last.players:
        raise NotYourDuel
    if last.is_open:
        raise DuelNotOver
    if last.duel.rematch_id and (asked := Contest.lock(tx, last.duel.rematch_id)).is_open:
        if asked.duel.invited_id != caller.id:
            raise RematchOpen
        _accept(tx, caller, asked)
        return _shown(tx, asked)

    (other,) = (each for each in _shown(tx, last).players if each.user_id != caller.id)
    if not other.user_id:
        raise OpponentGone
    made = _challenge(tx, caller, channel_id, (other.user_id, other.name or ""))
    last.duel.rematch_id = made.id
    tx.save(last.duel)
    return made


@write
def show_in(tx: Writer, duel_id: int, channel_id: int, message_id: int) -> DuelState:
    """Remember the duel's public message."""
    place = duels.update().values(channel_id=channel_id, message_id=message_id)
    tx.execute(place.filter_by(id=duel_id))
    return state_of(tx, Contest.load(tx, duel_id))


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
    return replace(_shown(tx, Contest(duel, [side], {})), is_new=True, may_ping=may_ping)


def _accept(tx: Writer, caller: Caller, contest: Contest) -> None:
    (challenger,) = contest.players
    if caller.id == challenger:
        raise OwnChallenge
    if contest.duel.invited_id not in (None, caller.id):
        raise NotInvited
    if is_banned(tx, caller.id, contest.duel.guild_id):  # They may be pressing somewhere else.
        raise Banned
    if is_banned(tx, challenger, contest.duel.guild_id):
        contest.call_off(tx, Stage.CANCELLED)
        return
    contest.start(tx, known_account(tx, challenger), _admit(tx, caller))


def _admit(tx: Writer, caller: Caller) -> Account:
    """The account of someone who may open one more duel. Its lock keeps the count true."""
    admit(tx, caller)
    account = visit(tx, caller)
    tx.flush()
    if len(open_sides(tx, caller.id)) >= OPEN_LIMIT:
        raise TooManyDuels(OPEN_LIMIT)
    return account


def _shown(tx: Writer, contest: Contest) -> DuelState:
    tx.flush()
    return state_of(tx, contest)
