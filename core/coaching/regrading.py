"""Regrading players from their stored games, after a migration has changed the rule.

Players keep their old grades until they are regraded, so the leaderboard is never empty.
"""

import asyncio
import time
from typing import Any

from core.coaching.drills import keep, mistakes_of
from core.coaching.grades import GRADES_KEPT, GRADES_NEEDED, SKILL, SKILL_TOPIC, set_grades
from core.coaching.grading import (
    FinishedGame,
    add_costs,
    finished_game_from,
    graded_games,
    mark_ungradable,
)
from core.coaching.schema import regrades
from core.play.features import all_topics
from core.play.modes import Topic
from core.runtime import timers
from core.runtime.app import App, long_read, write
from core.storage.schema import seats, standings
from core.storage.transactions import Reader, Writer

JOB = "regrading"
ALONE = "regrading.player"  # a timer, whose subject is a player who could not be regraded
PAGE = 50  # games read at a time, so that presses get through in between


async def regrade_all(app: App) -> None:
    """Sleeps as long as it works, to leave room for play."""
    while user_id := await timers.next_in_queue(app, regrades.c.user_id, ALONE):
        start = time.monotonic()
        await timers.attempt(app, ALONE, regrade, user_id)
        await asyncio.sleep(time.monotonic() - start)


async def regrade(app: App, user_id: int) -> None:
    """If a new game of theirs is graded meanwhile, the player stays in the queue."""
    by_topic = {
        name: await _latest_games(app, user_id, topic) for name, topic in all_topics(app).items()
    }
    await _store(app, user_id, by_topic)


async def _latest_games(app: App, user_id: int, topic: Topic[Any]) -> list[FinishedGame]:
    """Newest first: enough to give GRADES_KEPT grades, or else one game to start the drills."""
    batch: list[FinishedGame] = []
    size = PAGE if topic.has_accuracy else 1
    while sum(len(game.grades) for game in batch) < GRADES_KEPT:
        page = await _page_of_games(app, user_id, topic, len(batch), size)
        await add_costs(app, page)
        batch += page
        if len(page) < PAGE:
            break
    return batch


@long_read
def _page_of_games(
    tx: Reader, user_id: int, topic: Topic[Any], skipped: int, size: int
) -> list[FinishedGame]:
    rows = tx.query(graded_games(tx, user_id, topic).offset(skipped).limit(size)).all()
    return [finished_game_from(tx, row) for row in rows]


@write
def _store(tx: Writer, user_id: int, by_topic: dict[str, list[FinishedGame]]) -> None:
    tx.lock_players([user_id])
    timers.cancel_timer(tx, ALONE, user_id)
    counted = {name: batch for name, batch in by_topic.items() if all_topics(tx)[name].has_accuracy}
    if not all(_is_current(tx, user_id, name, batch) for name, batch in counted.items()):
        return
    if not tx.execute(regrades.delete().filter_by(user_id=user_id)).rowcount:
        return  # Another process has done it, or the player is deleted.

    for name, batch in counted.items():
        grades = "".join(game.grades for game in reversed(batch))
        set_grades(tx, user_id, name, grades)
        if name == SKILL_TOPIC and len(grades) < GRADES_NEEDED:
            tx.execute(standings.delete().filter_by(user_id=user_id, board=SKILL.name))
    known = {(each.topic, each.position) for each in mistakes_of(tx, user_id)}
    for game in (game for batch in by_topic.values() for game in reversed(batch)):
        if game.fault:
            mark_ungradable(tx, game)
        for mistake in game.mistakes():
            if (mistake.topic, mistake.position) not in known:
                keep(tx, mistake)


def _is_current(tx: Reader, user_id: int, topic: str, batch: list[FinishedGame]) -> bool:
    newest = (
        graded_games(tx, user_id, all_topics(tx)[topic]).with_only_columns(seats.c.game_id).limit(1)
    )
    return bool(tx.query(newest).scalar() == (batch[0].game_id if batch else None))
