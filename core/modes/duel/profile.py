"""What duels add to a profile."""

from typing import Any

from core.modes.duel.ratings import stored_rating
from core.storage.transactions import Reader


def look_up(tx: Reader, user_id: int) -> dict[str, Any]:
    return {"rating": stored_rating(tx, user_id)}
