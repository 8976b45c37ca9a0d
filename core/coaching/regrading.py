"""Grading players afresh from their stored games, after a migration has changed the rule.

Until a player's turn comes they keep their old grades, so the leaderboard is never empty.
"""

import asyncio
import time

import sqlalchemy as sa

from core.coaching.accuracy import GRADES_KEPT, GRADES_NEEDED
from core.coaching.gradebooks import set_grades
from core.coaching.leaderboards import SKILL, SKILL_TOPIC
from core.coaching.mistakes import keep, mistakes_of
from core.coaching.papers import Paper, graded_games, mark, paper_from, set_aside
from core.coaching.schema import regrades
from core.coaching.topics import Topic, all_topics
from core.runtime.app import App
from core.runtime.use_cases import long_read, read, write
from core.storage.schema import seats, standings
from core.storage.transactions import Reader, Writer

JOB = "regrading"
PAGE = 50  # games read at a time, so that presses get through in between


async def regrade_all(app: App) -> None:
    """It rests for as long as it works, to leave room for play."""
    while user_id := await _next_player(app):
        start = time.monotonic()
        await regrade(app, user_id)
        await asyncio.sleep(time.monotonic() - start)


async def regrade(app: App, user_id: int) -> None:
    """The player goes on waiting if a new game of theirs is graded meanwhile."""
    marked = {name: await _latest(app, user_id, topic) for name, topic in all_topics().items()}
    await _store(app, user_id, marked)


async def _latest(app: App, user_id: int, topic: Topic) -> list[Paper]:
    """Newest first: enough to fill a gradebook, or else one game to start the drills."""
    papers: list[Paper] = []
    size = PAGE if topic.has_accuracy else 1
    while sum(len(paper.grades) for paper in papers) < GRADES_KEPT:
        page = await _page(app, user_id, topic, len(papers), size)
        await mark(app, page)
        papers += page
        if len(page) < PAGE:
            break
    return papers


@read
def _next_player(tx: Reader) -> int | None:
    user_id: int | None = tx.query(sa.select(sa.func.min(regrades.c.user_id))).scalar()
    return user_id


@long_read
def _page(tx: Reader, user_id: int, topic: Topic, skipped: int, size: int) -> list[Paper]:
    rows = tx.query(graded_games(user_id, topic).offset(skipped).limit(size)).all()
    return [paper_from(row) for row in rows]


@write
def _store(tx: Writer, user_id: int, marked: dict[str, list[Paper]]) -> None:
    tx.lock_players([user_id])
    counted = {name: papers for name, papers in marked.items() if all_topics()[name].has_accuracy}
    if not all(_is_current(tx, user_id, name, papers) for name, papers in counted.items()):
        return
    if not tx.execute(regrades.delete().filter_by(user_id=user_id)).rowcount:
        return  # Another process has done it, or the player is deleted.

    for name, papers in counted.items():
        grades = "".join(paper.grades for paper in reversed(papers))
        set_grades(tx, user_id, name, grades)
        if name == SKILL_TOPIC and len(grades) < GRADES_NEEDED:
            tx.execute(standings.delete().filter_by(user_id=user_id, board=SKILL.name))
    known = {(each.topic, each.position) for each in mistakes_of(tx, user_id)}
    for paper in (paper for papers in marked.values() for paper in reversed(papers)):
        if paper.fault:
            set_aside(tx, paper)
        for mistake in paper.mistakes():
            if (mistake.topic, mistake.position) not in known:
                keep(tx, mistake)


def _is_current(tx: Reader, user_id: int, topic: str, papers: list[Paper]) -> bool:
    newest = graded_games(user_id, all_topics()[topic]).with_only_columns(seats.c.game_id).limit(1)
    return bool(tx.query(newest).scalar() == (papers[0].game_id if papers else None))
