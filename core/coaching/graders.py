"""Grading's side in the worker, which imports no SQLAlchemy: that would cost it 30 MB."""

from collections.abc import Callable, Mapping


def run_all(graders: Mapping[int, Callable[[], str] | None]) -> dict[int, str]:
    return {game_id: grader() if grader else "" for game_id, grader in graders.items()}
