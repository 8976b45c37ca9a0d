"""Auditing each player's grades by grading their latest games again, and their mistakes."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from core.coaching.drills import DAYS_TO_LEARN, KEPT
from core.coaching.grades import GRADES_KEPT, SKILL_TOPIC
from core.coaching.grading import grade
from core.coaching.schema import Mistake, gradebooks, mistakes, regrades, ungradable
from core.play.features import all_topics, coached_modes, kinds_in
from core.play.modes import Topic
from core.runtime.app import Progress
from core.runtime.findings import Findings, Report, Values, count_rows, players_with, stream
from core.storage.rows import Query, State, game_from, row_from
from core.storage.schema import games, players, seats
from core.storage.transactions import Reader

_GRADED = (
    sa.select(games, seats)
    .join_from(seats, games)
    .join(players)
    .where(seats.c.number.is_not(None), ~seats.c.ungraded, games.c.state == State.FINISHED)
    .where(~sa.exists().where(ungradable.c.game_id == games.c.id))
    .order_by(seats.c.user_id, seats.c.number.desc())
)
_MISTAKES = sa.select(mistakes).join(players).order_by(*mistakes.primary_key)


def check(tx: Reader, report: Report, progress: Progress) -> None:
    total = count_rows(tx, players)
    for topic in all_topics(tx).values():
        if topic.has_accuracy:
            _check_grades(tx, report, topic, progress, total)
    for done, (account, rows) in enumerate(players_with(tx, _MISTAKES), start=1):
        with report.about(f"Player {account.user_id}") as findings:
            _check_mistakes(tx, findings, [row_from(Mistake, row) for row in rows])
        progress("Checking drills", done, total)


def _check_grades(
    tx: Reader, report: Report, topic: Topic[Any], progress: Progress, total: int
) -> None:
    name = "grades" if topic.name == SKILL_TOPIC else f"{topic.name} grades"
    graded = players_with(tx, _GRADED.where(games.c.kind.in_(kinds_in(tx, topic))))
    with stream(tx, _stored_grades(topic)) as stored:
        for done, ((_, newest_first), row) in enumerate(zip(graded, stored, strict=True), start=1):
            if not row.is_waiting:
                with report.about(f"Player {row.user_id}") as findings:
                    findings.compare(name, row.grades or "", _regraded(tx, topic, newest_first))
            progress("Regrading players", done, total)


def _stored_grades(topic: Topic[Any]) -> Query:
    """A row for every player. One who is waiting to be regraded still has the old rule's grades."""
    row = sa.select(gradebooks.c.grades).filter_by(user_id=players.c.user_id, topic=topic.name)
    grades = players.c.grades if topic.name == SKILL_TOPIC else row.scalar_subquery()
    is_waiting = sa.exists().where(regrades.c.user_id == players.c.user_id)
    columns = players.c.user_id, grades.label("grades"), is_waiting.label("is_waiting")
    return sa.select(*columns).order_by(players.c.user_id)


def _regraded(tx: Reader, topic: Topic[Any], newest_first: Iterable[Values]) -> str:
    grades = ""
    for game in map(game_from, newest_first):
        if len(grades) >= GRADES_KEPT:
            break
        counted = (each for each in coached_modes(tx)[game.kind].choices(game) if each.is_counted)
        grades = "".join(grade(c, topic.cost(c.position, c.move)) for c in counted) + grades
    return grades[-GRADES_KEPT:]


def _check_mistakes(tx: Reader, findings: Findings, kept: list[Mistake]) -> None:
    for topic, count in Counter(each.topic for each in kept).items():
        findings.require(count <= 2 * KEPT, f"they have {count} drills of {topic}")
    ids = {each.game_id for each in kept if each.game_id}
    made = {
        (game.seat.user_id, game.id, choice.position, choice.move)
        for game in tx.games(ids).values()
        if game.state is State.FINISHED
        for choice in coached_modes(tx)[game.kind].choices(game)
    }
    for each in kept:
        name = f"their drill {each.position}"
        if each.game_id:
            is_real = (each.user_id, each.game_id, each.position, each.move) in made
        else:
            is_real = each.move in all_topics(tx)[each.topic].moves(each.position)
        findings.require(is_real and each.cost > 0, f"{name} is not a mistake of theirs")
        most = 0 if each.drilled_day is None else DAYS_TO_LEARN
        findings.require(0 <= each.days_right <= most, f"{name} has impossible progress")
