"""Working out milestones from stored games: for a history from before them, and for the audit."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa

from core.coaching.grading import FinishedGame, add_costs, finished_game_from
from core.play import milestones
from core.play.features import coached_modes
from core.play.milestones import RECOUNT, Recount, recounts
from core.runtime import timers
from core.runtime.app import App, Progress, long_read, write
from core.runtime.findings import Findings, Report, Values, count_rows, players_with
from core.storage.rows import State, game_from
from core.storage.schema import games, players, seats
from core.storage.transactions import Reader, Writer

JOB = "milestones"
PAGE = 25  # games counted at a time, so that presses get through in between

_HISTORIES = (
    sa.select(games, seats)
    .join_from(seats, games)
    .where(seats.c.number.is_not(None))
    .order_by(seats.c.user_id, seats.c.number)
)


async def recount_all(app: App) -> None:
    while user_id := await timers.next_in_queue(app, recounts.c.user_id, RECOUNT):
        await timers.attempt(app, RECOUNT, recount_some, user_id)


async def recount_some(app: App, user_id: int) -> None:
    """Count a player's next few games. It rests as long as it works, to leave room for play."""
    start = time.monotonic()
    ids, to_grade = await _next_page(app, user_id)
    damaged = {each.game_id for each in to_grade if each.fault}  # The audit reports these.
    await add_costs(app, to_grade)
    await _count(app, user_id, ids, to_grade, damaged)
    await asyncio.sleep(time.monotonic() - start)


@long_read
def _next_page(tx: Reader, user_id: int) -> tuple[dict[int, int], list[FinishedGame]]:
    """The games' ids by their number in the history, and those that have yet to be marked."""
    done = sa.select(recounts.c.done).filter_by(user_id=user_id).scalar_subquery()
    page = _HISTORIES.where(seats.c.user_id == user_id, seats.c.number > done).limit(PAGE)
    rows = tx.query(page).all()
    to_grade = [
        finished_game_from(tx, row)
        for row in rows
        if row.lost is None and row.state == State.FINISHED and row.kind in coached_modes(tx)
    ]
    return {row.number: row.game_id for row in rows}, to_grade


@write
def _count(
    tx: Writer, user_id: int, ids: dict[int, int], graded: list[FinishedGame], damaged: set[int]
) -> None:
    account, queued = tx.account(user_id), tx.rows(Recount, user_id)
    if not (account and queued):  # Another process has finished it, or the player is deleted.
        timers.cancel_timer(tx, RECOUNT, user_id)
        return
    (recount,), stored = queued, tx.games(ids.values())
    marks = {each.game_id: each for each in graded if not each.fault}
    for number, game_id in ids.items():
        if number > recount.done and game_id not in damaged:
            game = stored[game_id]
            (seat,) = (seat for seat in game.seats if seat.user_id == user_id)
            if seat.lost is None and game_id in marks:
                marks[game_id].mark(seat)
            milestones.count_old_game(tx, game, seat)
        recount.done = max(recount.done, number)
    later = sa.select(seats.c.number).where(
        seats.c.user_id == user_id, seats.c.number > recount.done
    )
    if not tx.query(later.limit(1)).first():
        tx.delete(recount)
        timers.cancel_timer(tx, RECOUNT, user_id)


# The audit


def check(tx: Reader, report: Report, progress: Progress) -> None:
    total = count_rows(tx, players)
    tables = recounts, milestones.progress, milestones.milestones
    queries = [_HISTORIES, *(table.select().order_by(*table.primary_key) for table in tables)]
    walks = (players_with(tx, query.join(players)) for query in queries)
    for done, ((account, history), *others) in enumerate(zip(*walks, strict=True), start=1):
        with report.about(f"Player {account.user_id}") as findings:
            _check_player(tx, findings, history, *(list(rows) for _, rows in others))
        progress("Recounting milestones", done, total)


def _check_player(
    tx: Reader,
    findings: Findings,
    history: Iterable[Values],
    queued: list[Values],
    progress: list[Values],
    earned: list[Values],
) -> None:
    """It trusts each game's stored marks, since the coach may have been retrained since."""
    tracks, stored = milestones.all_tracks(tx), Counter({row.track: row.value for row in progress})
    values = Counter({track.name: stored[track.name] for track in tracks if not track.rule})
    highest = values.copy()
    for game in (game_from(row) for row in history if not queued or row.number <= queued[0].done):
        for track in tracks:
            value = milestones.value_after(tx, track, game, game.seat, values[track.name])
            values[track.name], highest[track.name] = value, max(value, highest[track.name])
    for track in tracks:
        name = track.name
        findings.compare(f"their progress in {name}", stored[name], values[name])
        findings.compare(
            f"their list of milestones in {name}",
            [row.target for row in earned if row.track == name],
            [target for target in track.targets if target <= highest[name]],
        )
