"""Where a player's grades are kept."""

from core.coaching.accuracy import GRADES_KEPT
from core.coaching.leaderboards import SKILL, SKILL_TOPIC
from core.coaching.schema import Gradebook
from core.players.accounts import known_account
from core.storage.rows import Account
from core.storage.transactions import BatchWriter, Reader


def grades_of(tx: Reader, user_id: int, topic: str) -> str:
    book = _gradebook(tx, user_id, topic)
    return book.grades if book else ""


def set_grades(tx: BatchWriter, user_id: int, topic: str, grades: str) -> None:
    """Keep the latest of them."""
    grades = grades[-GRADES_KEPT:]
    if grades == grades_of(tx, user_id, topic):
        return
    if book := _gradebook(tx, user_id, topic):
        book.grades = grades
    else:
        tx.add(Gradebook(user_id, topic, grades))
    if topic == SKILL_TOPIC:
        SKILL.post(tx, user_id)


def _gradebook(tx: Reader, user_id: int, topic: str) -> Account | Gradebook | None:
    if topic == SKILL_TOPIC:
        return known_account(tx, user_id)
    return next((book for book in tx.rows(Gradebook, user_id) if book.topic == topic), None)
