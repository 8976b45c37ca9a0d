"""What grading and drills ask of the coach. A position is its code."""

from core.solitaire.coach import judging
from core.solitaire.coach.advice import advise
from core.solitaire.coach.drills import drill
from core.solitaire.position import Position
from core.solitaire.scoring import SLOTS


def new_position(seed: int) -> str:
    return drill(seed).code


def moves(code: str) -> list[str]:
    board = Position.parse(code).board
    return [str(slot) for slot in SLOTS if slot not in board]


def judge(code: str, move: str) -> judging.Verdict:
    return judging.judge(Position.parse(code), int(move))


def cost(code: str, move: str) -> float:
    position = Position.parse(code)
    expected = advise(position.board, position.card).expected
    lost = max(expected.values()) - expected[int(move)]
    return lost if lost >= judging.REAL_MISTAKE else 0
