"""What blackjack adds to a profile."""

from typing import Any

from core.coaching.grades import grades_of
from core.modes.blackjack.drill import TOPIC
from core.storage.transactions import Reader


def look_up(tx: Reader, user_id: int) -> dict[str, Any]:
    return {"blackjack_grades": grades_of(tx, user_id, TOPIC.name)}
