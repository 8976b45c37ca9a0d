"""The Game of 21: the rules and the coach."""

from core.twentyone.game import Game21, Game21View, Move, Outcome, Player
from core.twentyone.solver import Chances, Odds, odds

__all__ = ["Chances", "Game21", "Game21View", "Move", "Odds", "Outcome", "Player", "odds"]
