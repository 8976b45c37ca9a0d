"""One Solitaire deal for each UTC day, the same for everyone."""

from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa

from core.modes.daily.refusals import AttemptUsed, NothingToShare
from core.runtime.app import App, Caller, reads, writes
from core.services.accounts import visit
from core.services.lifecycle import Note, own_game
from core.services.replay import replay_solitaire
from core.services.solitaire import Layout, close_if_late, layout
from core.shuffle import new_secret, shuffle
from core.solitaire import coach_score
from core.solitaire.scoring import hand_points
from core.storage.games import add_game, new_game_id
from core.storage.rows import DAY, Game, Kind, Seat, State
from core.storage.schema import dailies, seats
from core.storage.tx import Tx

GRACE = 3600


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


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


def closes_at(day: int) -> int:
    """When the day's open games close, and its secret is revealed."""
    return (day + 1) * DAY + GRACE


def _open_as(day: int) -> str:
    return f"{Kind.DAILY}:{day}"


def _secret(tx: Tx, day: int) -> bytes:
    """Drawn by whoever asks first. A process that loses that race runs again and reads it."""
    secret: bytes | None = tx.query(sa.select(dailies.c.secret).filter_by(day=day)).scalar()
    if secret is None:
        secret = new_secret()
        tx.execute(dailies.insert(), day=day, secret=secret)
    return secret


@writes
def start(tx: Tx, caller: Caller) -> Today:
    """Today's attempt: a new one, or the one already made."""
    account = visit(tx, caller)
    yesterday = tx.open_games(caller.id).get(_open_as(tx.today - 1))
    unfinished = yesterday.id if yesterday and tx.now < closes_at(tx.today - 1) else None

    if (account.daily_day or 0) >= tx.today:  # Later, if a clock has been set back.
        attempt = sa.select(seats.c.game_id).filter_by(user_id=caller.id, day=tx.today)
        if game_id := tx.query(attempt).scalar():
            game = own_game(tx, caller.id, game_id, Kind.DAILY)
            return Today(layout(caller, game, Note.RESUMED), unfinished)
        raise AttemptUsed((tx.today + 1) * DAY - tx.now)

    account.daily_day = tx.today
    secret, game_id = _secret(tx, tx.today), new_game_id()
    game = Game(game_id, Kind.DAILY, State.OPEN, "", str(shuffle(secret)), "", secret, tx.now)
    game.deadline = closes_at(tx.today)
    game.seats = [Seat(game_id, 0, caller.id, open_as=_open_as(tx.today), day=tx.today)]
    add_game(tx, game)
    return Today(layout(caller, game), unfinished)


@writes
def close_late(tx: Tx, user_ids: list[int]) -> None:
    """Close these players' games whose last hour has passed."""
    tx.load_open_games(user_ids)
    for user_id in user_ids:
        for game in tx.open_games(user_id).values():
            if game.kind is Kind.DAILY:
                close_if_late(tx, game)


@reads
def result(tx: Tx, caller: Caller, game_id: int) -> Result:
    game = own_game(tx, caller.id, game_id, Kind.DAILY)
    day = game.seat.day
    if game.state is not State.FINISHED or day is None:
        raise NothingToShare
    scored = seats.c.user_id == caller.id, seats.c.day <= day, seats.c.score.is_not(None)
    days = set(tx.query(sa.select(seats.c.day).where(*scored)).scalars())
    streak = next(length for length in range(len(days) + 1) if day - length not in days)
    return Result(day, hand_points(replay_solitaire(game).board), streak)


async def par(app: App, caller: Caller, day: int) -> int:
    """What the coach scores on a day's deal, worked out once."""
    stored = sa.select(dailies.c.par).filter_by(day=day)
    score: int | None = await app.database.read(lambda tx: tx.query(stored).scalar())
    if score is None:
        with app.worker.backlog.admit(caller.id):
            secret = await app.database.write(lambda tx: _secret(tx, day))
            score = await app.worker.slow(coach_score, shuffle(secret))
        store = dailies.update().filter_by(day=day).values(par=score)
        await app.database.write(lambda tx: tx.execute(store))
    return score
