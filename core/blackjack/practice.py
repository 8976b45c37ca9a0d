"""What grading and drills ask of the coach. A position is its code."""

from dataclasses import dataclass
from functools import lru_cache

from core.blackjack.coach import Odds, odds
from core.blackjack.drills import drill
from core.blackjack.game import Move
from core.blackjack.position import Position
from core.blackjack.reasons import Reason, reason
from core.card_codes import by_points


@dataclass(frozen=True, slots=True)
class Verdict:
    position: Position
    move: Move
    odds: Odds
    reason: Reason | None

    @property
    def cost(self) -> float:
        return self.odds.cost(self.move)

    @property
    def is_mistake(self) -> bool:
        return self.cost > 0


def new_position(seed: int) -> str:
    return Position.of(drill(seed).view).code


def moves(code: str) -> list[str]:
    position = Position.parse(code)
    return list(position.view.moves(position.funds))


def judge(code: str, move: str) -> Verdict:
    position = Position.parse(code)
    view, funds = position.view, position.funds
    return Verdict(position, Move(move), odds(view, funds), reason(view, funds))


def cost(code: str, move: str) -> float:
    return _odds(by_points(code)).cost(Move(move))


@lru_cache(2**12)
def _odds(code: str) -> Odds:
    position = Position.parse(code)
    return odds(position.view, position.funds)
