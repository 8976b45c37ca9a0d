"""What grading and drills ask of the coach. A position is its code."""

from dataclasses import dataclass
from functools import lru_cache

from core.card_codes import by_points, card_of
from core.twentyone.drills import Position, drill
from core.twentyone.game import Move
from core.twentyone.solver import Odds, odds

# Outside these tallies the best move is nearly always plain, so it shows no skill.
COUNTED_TALLIES = range(12, 19)


@dataclass(frozen=True, slots=True)
class Verdict:
    position: Position
    move: Move
    odds: Odds

    @property
    def cost(self) -> float:
        return float(self.odds.cost(self.move))

    @property
    def is_mistake(self) -> bool:
        return self.cost > 0


def new_position(seed: int) -> str:
    return drill(seed).code


def moves(code: str) -> list[str]:
    Position.parse(code)
    return list(Move)


def judge(code: str, move: str) -> Verdict:
    position = Position.parse(code)
    return Verdict(position, Move(move), odds(position.face_up, position.hand))


def cost(code: str, move: str) -> float:
    face_up, hand = code.split("-")
    in_order = "".join(sorted(hand, key=lambda letter: card_of(letter).points))
    hit, hold = _costs(by_points(f"{face_up}-{in_order}"))
    return hit if move == Move.HIT else hold


@lru_cache(2**12)
def _costs(code: str) -> tuple[float, float]:
    position = Position.unchecked(code)
    found = odds(position.face_up, position.hand)
    return float(found.cost(Move.HIT)), float(found.cost(Move.HOLD))
