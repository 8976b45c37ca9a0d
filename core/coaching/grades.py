"""A player's grades in one topic, oldest first: `1` for a best move without a hint, or `0`."""

from core.coaching.accuracy import GRADES_KEPT
from core.coaching.leaderboards import SKILL, SKILL_TOPIC
from core.coaching.schema import TopicGrades
from core.players.accounts import known_account
from core.runtime.use_cases import read
from core.storage.rows import Account
from core.storage.transactions import BatchWriter, Reader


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


def _row_with_grades(tx: Reader, user_id: int, topic: str) -> Account | TopicGrades | None:
    if topic == SKILL_TOPIC:
        return known_account(tx, user_id)
    return next((row for row in tx.rows(TopicGrades, user_id) if row.topic == topic), None)


latest_grades = read(grades_of)
