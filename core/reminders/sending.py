"""Which reminder is due, and taking it so that nobody else can.

A reminder is marked as sent before it is sent. A crash can lose one, but never repeat it.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from core.modes import duel
from core.modes.daily.mode import has_started_today
from core.modes.duel.loaded import TIME_LIMIT, LoadedDuel, duel_of
from core.modes.duel.state import state_of
from core.players.accounts import known_account
from core.reminders.schema import DUE, HOUR, IGNORED_LIMIT, Status, Subscription, find_on
from core.runtime.app import write
from core.runtime.timers import cancel_timer, set_timer
from core.storage.rows import Game, State
from core.storage.schema import games, seats
from core.storage.transactions import Reader, Writer

DUEL_WARNING = 3 * HOUR
STALE_AFTER = 3 * HOUR  # A deal's reminder is dropped after this, or at midnight.
TIME_TO_ANSWER = 3 * HOUR  # A reminder that follows another sooner counts as one with it.
TRY_AGAIN_AFTER = 300  # seconds
RECENT_GAMES = 20  # more than can run out of time between two reminders


@dataclass(frozen=True, slots=True)
class DealReminder:
    locale: str
    is_started: bool


@dataclass(frozen=True, slots=True)
class DuelReminder:
    locale: str
    game_id: int
    opponent: str | None
    deadline: int


Reminder = DealReminder | DuelReminder


@write
def prepare(tx: Writer, user_id: int) -> bool:
    """Whether to open a DM. If that fails and nothing is claimed, the timer comes round again."""
    own = find_on(tx, user_id)
    if not own:
        cancel_timer(tx, DUE, user_id)
        return False
    is_due = _due(tx, own) is not None
    if is_due and _has_played_since(tx, own):
        own.unanswered = 0
    if is_due and own.unanswered >= IGNORED_LIMIT and _had_time_to_answer(tx, own):
        _give_up(tx, own, Status.IGNORED)
        return False
    retry_at = tx.now + TRY_AGAIN_AFTER
    set_timer(tx, DUE, user_id, retry_at if is_due else next_look(tx, own))
    return is_due


@write
def claim(tx: Writer, user_id: int) -> Reminder | None:
    """Call this after `prepare`, at the last moment: the player may have changed their mind."""
    own = find_on(tx, user_id)
    if not own or not (reminder := _due(tx, own)):
        return None
    if isinstance(reminder, DuelReminder):
        own.last_duel_game = reminder.game_id
    else:
        own.last_day = tx.today
    if not own.unanswered or _had_time_to_answer(tx, own):
        own.unanswered = min(own.unanswered + 1, IGNORED_LIMIT)
    own.sent_at = tx.now
    set_timer(tx, DUE, user_id, tx.now if _due(tx, own) else next_look(tx, own))
    return reminder


@write
def note_lost(tx: Writer, user_id: int) -> None:
    """A claimed reminder may not have arrived, so it cannot count as ignored."""
    if own := find_on(tx, user_id):
        own.unanswered = max(own.unanswered - 1, 0)


@write
def note_refused(tx: Writer, user_id: int) -> None:
    if own := find_on(tx, user_id):
        _give_up(tx, own, Status.REFUSED)


def next_look(tx: Reader, own: Subscription) -> int:
    """Soon enough for any duel that starts meanwhile, so that duels need not tell reminders."""
    day = tx.today if tx.now < own.time_on(tx.today) else tx.today + 1
    deal_at = own.time_on(max(day, own.last_day + 1))
    warnings = (deadline - DUEL_WARNING for _game, deadline in _duels_to_warn_of(tx, own))
    return min(deal_at, tx.now + TIME_LIMIT - DUEL_WARNING, *warnings)


def _due(tx: Reader, own: Subscription) -> Reminder | None:
    account = known_account(tx, own.user_id)
    for game, deadline in _duels_to_warn_of(tx, own):
        if deadline - DUEL_WARNING <= tx.now:
            state = state_of(tx, LoadedDuel.load(tx, duel_of(tx, game.id)))
            return DuelReminder(own.locale, game.id, state.sides_of(game.id)[1].name, deadline)
    is_time = own.last_day < tx.today and 0 <= tx.now - own.time_on(tx.today) < STALE_AFTER
    if not is_time or account.leaving:
        return None
    is_started = has_started_today(tx, own.user_id)
    is_open = any(game.seats[0].day == tx.today for game in tx.open_games(own.user_id))
    return DealReminder(own.locale, is_started) if is_open or not is_started else None


def _duels_to_warn_of(tx: Reader, own: Subscription) -> list[tuple[Game, int]]:
    """The player's unfinished boards with their deadlines, earliest first."""
    if known_account(tx, own.user_id).leaving:
        return []
    boards = (game for game in tx.open_games(own.user_id) if game.kind == duel.MODE.kind)
    timed = ((game, duel.MODE.deadline(tx, game)) for game in boards)
    return [(game, at) for game, at in timed if game.id > own.last_duel_game and at > tx.now]


def _had_time_to_answer(tx: Reader, own: Subscription) -> bool:
    return tx.now >= (own.sent_at or 0) + TIME_TO_ANSWER


def _has_played_since(tx: Reader, own: Subscription) -> bool:
    """Whether they have started or finished any game since the latest reminder."""
    if not own.unanswered or (since := own.sent_at) is None:
        return False
    if any(game.started_at >= since for game in tx.open_games(own.user_id)):
        return True
    oldest = known_account(tx, own.user_id).games - RECENT_GAMES
    recent = seats.c.user_id == own.user_id, seats.c.number > oldest
    finished = (games.c.state == State.FINISHED) & (games.c.ended_at >= since)
    played = sa.select(games.c.id).join(seats).where(finished | (games.c.started_at >= since))
    return tx.query(played.where(*recent).limit(1)).first() is not None


def _give_up(tx: Writer, own: Subscription, cause: Status) -> None:
    own.state = cause
    cancel_timer(tx, DUE, own.user_id)
