"""The Game of 21. The names in `__all__` are offered; the submodules are internal."""

from core.twentyone.game import Game21, Game21View, Move, Outcome, Player
from core.twentyone.solver import Chances, Odds, odds

__all__ = ["Chances", "Game21", "Game21View", "Move", "Odds", "Outcome", "Player", "odds"]
