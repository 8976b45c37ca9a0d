"""What the coach adds to an export."""

from core.coaching.mistakes import mistakes_of
from core.coaching.schema import Mistake, TopicGrades
from core.days import date_of, iso_time
from core.modes.contract import Json
from core.storage.transactions import Reader


def export(tx: Reader, user_id: int) -> Json:
    return {
        "other_grades": {row.topic: row.grades for row in tx.rows(TopicGrades, user_id)},
        "drills": [_drill(mistake) for mistake in mistakes_of(tx, user_id)],
    }


def _drill(mistake: Mistake) -> Json:
    return {
        "game": mistake.topic,
        "game_id": str(mistake.game_id) if mistake.game_id else None,
        "position": mistake.position,
        "move": mistake.move,
        "cost": mistake.cost / 1000,
        "made_at": iso_time(mistake.made_at),
        "days_right": mistake.days_right,
        "drilled_on": None if mistake.drilled_day is None else str(date_of(mistake.drilled_day)),
    }
