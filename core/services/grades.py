"""A finished round's grades.

This runs in the coach's worker. It imports no SQLAlchemy, which would cost that process 30 MB.
"""

from core.services.replay import chosen_moves, replay_round
from core.storage.rows import Game
from core.twentyone.review import decisions


def grades_of(game: Game) -> str:
    """A 1 for each best decision and a 0 for each other, up to the first hint."""
    unaided = chosen_moves(game)[: game.seat.hinted_at]
    made = decisions(replay_round(game).view(), unaided)
    return "".join("1" if decision.was_best else "0" for decision in made)


def grade_all(games: list[Game]) -> dict[int, str]:
    return {game.id: grades_of(game) for game in games}
