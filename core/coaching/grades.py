"""A player's grades in one topic, and the accuracy that they make, in hundredths of a percent.

Grades run oldest first: `1` for a best move without a hint, or `0`.
"""

import sqlalchemy as sa

from core.coaching.schema import TopicGrades
from core.players.accounts import known_account
from core.rankings.leaderboards import Leaderboard
from core.runtime.app import read
from core.storage.rows import Account
from core.storage.schema import players
from core.storage.transactions import BatchWriter, Reader

GRADES_KEPT = 200
GRADES_NEEDED = 50

SKILL_TOPIC = "21"  # Its grades are on the account, where the leaderboard reads them.


def accuracy(grades: str) -> int | None:
    """None until there are enough grades."""
    return grades.count("1") * 10_000 // len(grades) if len(grades) >= GRADES_NEEDED else None


def accuracy_column(grades: sa.ColumnElement[str]) -> sa.ColumnElement[int]:
    """`accuracy`, in SQL."""
    total = sa.func.length(grades, type_=sa.Integer)
    best = sa.func.length(sa.func.replace(grades, "0", ""), type_=sa.Integer)
    return sa.case((total >= GRADES_NEEDED, best * 10_000 // total))


SKILL = Leaderboard(
    "skill", sa.select(players.c.user_id, accuracy_column(players.c.grades).label("value"))
)


def grades_of(tx: Reader, user_id: int, topic: str) -> str:
    row = _row_with_grades(tx, user_id, topic)
    return row.grades if row else ""


def set_grades(tx: BatchWriter, user_id: int, topic: str, grades: str) -> None:
    """Only the latest GRADES_KEPT are kept."""
    grades = grades[-GRADES_KEPT:]
    if grades == grades_of(tx, user_id, topic):
        return
    if row := _row_with_grades(tx, user_id, topic):
        row.grades = grades
    else:
        tx.add(TopicGrades(user_id, topic, grades))
    if topic == SKILL_TOPIC:
        SKILL.post(tx, user_id)


latest_grades = read(grades_of)


def _row_with_grades(tx: Reader, user_id: int, topic: str) -> Account | TopicGrades | None:
    if topic == SKILL_TOPIC:
        return known_account(tx, user_id)
    return next((row for row in tx.rows(TopicGrades, user_id) if row.topic == topic), None)
