"""Working out a day's par, and clearing its standings once no leaderboard shows them."""

from core.cards import Deck
from core.modes.daily.leaderboards import DAILY
from core.modes.daily.mode import stored_secret
from core.modes.daily.schema import dailies
from core.modes.daily.weekly import clear_old_weeks
from core.runtime.app import App
from core.runtime.use_cases import read, write
from core.solitaire import coach_score
from core.storage.schema import standings
from core.storage.timers import cancel_timer
from core.storage.transactions import Reader, Writer

CLEAR = "daily.clear"
PAR = "daily.par"


@write
def clear_standings(tx: Writer, day: int) -> None:
    tx.execute(standings.delete().filter_by(board=DAILY.key(day)))
    clear_old_weeks(tx)
    cancel_timer(tx, CLEAR, day)


async def work_out_par(app: App, day: int) -> None:
    deck = await _deck(app, day)
    await _store_par(app, day, await app.worker.slow(coach_score, deck) if deck else None)


@read
def _deck(tx: Reader, day: int) -> Deck | None:
    secret = stored_secret(tx, day)
    return tx.shuffle(secret, "") if secret else None


@write
def _store_par(tx: Writer, day: int, par: int | None) -> None:
    tx.execute(dailies.update().filter_by(day=day).values(par=par))
    cancel_timer(tx, PAR, day)
