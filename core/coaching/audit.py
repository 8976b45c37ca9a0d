"""Auditing each player's grades by grading their latest games again."""

import sqlalchemy as sa

from core.coaching.accuracy import GRADES_KEPT
from core.modes.contract import mode_named
from core.runtime.findings import Report, count_rows, players_with
from core.runtime.progress import Progress
from core.storage.rows import State
from core.storage.schema import games, players, seats
from core.storage.statements import game_from
from core.storage.transactions import Reader

_GRADED = (
    sa.select(games, seats)
    .join_from(seats, games)
    .join(players)
    .where(seats.c.number.is_not(None), ~seats.c.ungraded, games.c.state != State.VOID)
    .order_by(seats.c.user_id, seats.c.number.desc())
)


def check(tx: Reader, report: Report, progress: Progress) -> None:
    total = count_rows(tx, players)
    for done, (account, newest_first) in enumerate(players_with(tx, _GRADED), start=1):
        with report.about(f"Player {account.user_id}") as findings:
            grades = ""
            for game in map(game_from, newest_first):
                if len(grades) >= GRADES_KEPT:
                    break
                if grader := mode_named(game.kind).grader(game):
                    grades = grader() + grades
            findings.compare("grades", account.grades, grades[-GRADES_KEPT:])
        progress("Regrading players", done, total)
