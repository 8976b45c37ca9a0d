"""Starting the day's deal, and what comes of it. Its moves are Solitaire's."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.days import DAY
from core.modes.daily.mode import MODE, Daily, closes_at, day_of, stored_secret
from core.modes.daily.refusals import AttemptUsed, NothingToShare
from core.modes.daily.schema import dailies
from core.modes.daily.timers import CLEAR
from core.modes.lifecycle import Note, own_game, set_deadline
from core.modes.solitaire import Layout, layout
from core.modes.solitaire.mode import replay
from core.players.accounts import visit
from core.runtime.app import App, Caller
from core.runtime.use_cases import read, write
from core.servers.gate import admit
from core.shuffle import new_secret
from core.solitaire import coach_score
from core.solitaire.scoring import hand_points
from core.storage.games import add_game, new_game_id
from core.storage.rows import Game, Seat, State
from core.storage.schema import seats
from core.storage.timers import set_timer
from core.storage.transactions import Reader, Writer


@dataclass(frozen=True, slots=True)
class Today:
    layout: Layout
    unfinished: int | None  # yesterday's game, during its last hour


@dataclass(frozen=True, slots=True)
class Result:
    """A finished daily deal, with nothing that gives a card away."""

    day: int
    hand_points: list[int]
    streak: int


def _open_as(day: int) -> str:
    return f"{MODE.kind}:{day}"


def _secret(tx: Writer, day: int) -> bytes:
    """Drawn by whoever asks first. A process that loses that race runs again and reads it."""
    secret = stored_secret(tx, day)
    if secret is None:
        secret = new_secret()
        tx.execute(dailies.insert(), day=day, secret=secret)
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
            return Today(layout(caller, game, Note.RESUMED), unfinished)
        raise AttemptUsed((tx.today + 1) * DAY - tx.now)

    admit(tx, caller)
    account.daily_day = tx.today
    game = Game(new_game_id(), MODE.kind, MODE.rules, _secret(tx, tx.today), tx.now)
    game.deck = str(tx.shuffle(game.secret, ""))
    game.seats = [Seat(game.id, 0, caller.id, _open_as(tx.today), day=tx.today)]
    add_game(tx, game)
    set_deadline(tx, game, closes_at(tx.today))
    return Today(layout(caller, game), unfinished)


@read
def result(tx: Reader, caller: Caller, game_id: int) -> Result:
    game = own_game(tx, caller.id, game_id, Daily)
    if game.state is not State.FINISHED:
        raise NothingToShare
    day = day_of(game.seat)
    scored = seats.c.user_id == caller.id, seats.c.day <= day, seats.c.score.is_not(None)
    days = set(tx.query(sa.select(seats.c.day).where(*scored)).scalars())
    streak = next(length for length in range(len(days) + 1) if day - length not in days)
    return Result(day, hand_points(replay(game).board), streak)


async def par(app: App, caller: Caller, day: int) -> int:
    """What the coach scores on a day's deal, worked out once."""
    stored = sa.select(dailies.c.par).filter_by(day=day)
    score: int | None = await app.database.read(lambda tx: tx.query(stored).scalar())
    if score is None:
        with app.worker.backlog.admit(caller.id):
            deck = await app.database.write(lambda tx: tx.shuffle(_secret(tx, day), ""))
            score = await app.worker.slow(coach_score, deck)
        store = dailies.update().filter_by(day=day).values(par=score)
        await app.database.write(lambda tx: tx.execute(store))
    return score
