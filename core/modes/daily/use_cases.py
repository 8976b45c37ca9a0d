"""Starting the day's deal, and what comes of it. Its moves are Solitaire's."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.days import DAY
from core.modes.daily.mode import MODE, Daily, closes_at, stored_secret
from core.modes.daily.refusals import AttemptUsed
from core.modes.daily.schema import dailies
from core.modes.daily.timers import CLEAR, PAR
from core.modes.lifecycle import Note, own_game, set_deadline
from core.modes.solitaire import Layout, layout
from core.players.accounts import visit
from core.runtime.app import Caller
from core.runtime.use_cases import read, write
from core.servers.gate import admit
from core.shuffle import new_secret
from core.storage.games import add_game, new_game_id
from core.storage.rows import Game, Seat
from core.storage.schema import seats
from core.storage.timers import set_timer
from core.storage.transactions import Reader, Writer


@dataclass(frozen=True, slots=True)
class Today:
    layout: Layout
    unfinished: int | None  # yesterday's game, during its last hour


def _open_as(day: int) -> str:
    return f"{MODE.kind}:{day}"


def _secret(tx: Writer, day: int) -> bytes:
    """Drawn by whoever asks first. A process that loses that race runs again and reads it."""
    secret = stored_secret(tx, day)
    if secret is None:
        secret = new_secret()
        tx.execute(dailies.insert(), day=day, secret=secret)
        set_timer(tx, PAR, day, tx.now)
        set_timer(tx, CLEAR, day, (day + 2) * DAY)
    return secret


@write
def start(tx: Writer, caller: Caller) -> Today:
    """Today's attempt: a new one, or the one already made."""
    account = visit(tx, caller)
    yesterday = tx.open_game(caller.id, _open_as(tx.today - 1))
    unfinished = yesterday.id if yesterday and not MODE.is_late(tx, yesterday) else None

    if (account.daily_day or 0) >= tx.today:  # It is later if a clock has been set back.
        attempt = sa.select(seats.c.game_id).filter_by(user_id=caller.id, day=tx.today)
        if game_id := tx.query(attempt).scalar():
            game = own_game(tx, caller.id, game_id, Daily)
            return Today(layout(tx, caller, game, Note.RESUMED), unfinished)
        raise AttemptUsed((tx.today + 1) * DAY)

    admit(tx, caller)
    account.daily_day = tx.today
    game = Game(new_game_id(), MODE.kind, MODE.rules, _secret(tx, tx.today), tx.now)
    game.deck = str(tx.shuffle(game.secret, ""))
    game.seats = [Seat(game.id, 0, caller.id, _open_as(tx.today), day=tx.today)]
    add_game(tx, game)
    set_deadline(tx, game, closes_at(tx.today))
    return Today(layout(tx, caller, game), unfinished)


@read
def is_attempt_used(tx: Reader, caller: Caller) -> bool:
    """Whether today's deal was started, and can no longer be played."""
    account = tx.account(caller.id)
    has_started = account is not None and (account.daily_day or 0) >= tx.today
    return has_started and not tx.open_game(caller.id, _open_as(tx.today))


@read
def par(tx: Reader, day: int) -> int | None:
    """What the coach scores on a day's deal, or None until its timer has worked that out."""
    score: int | None = tx.query(sa.select(dailies.c.par).filter_by(day=day)).scalar()
    return score
