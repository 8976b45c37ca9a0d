"""What the Game of 21 adds to a profile: the habit behind its costliest recent mistakes."""

from collections import Counter
from typing import Any

from core.coaching.mistakes import mistakes_of
from core.modes.solo21.drill import TOPIC
from core.storage.transactions import Reader
from core.twentyone import Move
from core.twentyone.drills import Position
from core.twentyone.habits import Habit, habit


def look_up(tx: Reader, user_id: int) -> dict[str, Any]:
    costs: Counter[Habit] = Counter()
    for mistake in mistakes_of(tx, user_id, TOPIC.name):
        if mistake.game_id:  # Drills are private.
            position = Position.unchecked(mistake.position)
            costs[habit(position.face_up, position.hand, Move(mistake.move))] += mistake.cost
    return {"habit": max(costs, key=costs.__getitem__, default=None)}
