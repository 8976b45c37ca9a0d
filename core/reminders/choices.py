"""What a player does about their reminders: starting, stopping and answering them."""

from core.days import DAY
from core.errors import Refusal
from core.reminders.schema import DUE, HOUR, Status, Subscription, find, find_on
from core.reminders.sending import next_look
from core.runtime.app import Caller, batched_write, read
from core.runtime.timers import cancel_timer, set_timer
from core.storage.transactions import BatchWriter, Reader
from core.translation import N_

NEWS_LASTS = DAY  # from when home first shows it


class NotPlaying(Refusal):
    _sentence = N_("Reminders are for players. Play any game first, and then ask again.")


@read
def is_subscribed(tx: Reader, user_id: int) -> bool:
    return find_on(tx, user_id) is not None


def look(tx: Reader, caller: Caller) -> Status:
    """Those that stopped by themselves are simply off, once that is no longer news."""
    found = find(tx, caller.id)
    if not found or (found.told_at and tx.now >= found.told_at + NEWS_LASTS):
        return Status.OFF
    return found.state


@batched_write
def mark_told(tx: BatchWriter, caller: Caller) -> None:
    found = find(tx, caller.id)
    if found and found.state not in (Status.ON, Status.OFF):
        found.told_at = found.told_at or tx.now


@batched_write
def start(tx: BatchWriter, caller: Caller, locale: str) -> int:
    """Returns when the first reminder of a deal is due, which is never today."""
    if not tx.account(caller.id):
        raise NotPlaying
    if not (own := find(tx, caller.id)):
        tx.add(own := Subscription(caller.id))
    own.state, own.locale, own.unanswered, own.told_at = Status.ON, locale, 0, None
    own.hour, own.last_day = tx.now % DAY // HOUR, max(own.last_day, tx.today)
    set_timer(tx, DUE, caller.id, next_look(tx, own))
    return own.time_on(own.last_day + 1)


@batched_write
def stop(tx: BatchWriter, caller: Caller) -> None:
    if own := find(tx, caller.id):
        own.state = Status.OFF
        cancel_timer(tx, DUE, caller.id)


@batched_write
def answer(tx: BatchWriter, caller: Caller, locale: str) -> None:
    """The player has pressed a reminder, to play."""
    if own := find(tx, caller.id):
        own.unanswered, own.locale = 0, locale
