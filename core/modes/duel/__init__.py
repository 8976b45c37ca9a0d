"""Two players, one Solitaire deck. Each fills a board of their own, with Solitaire's moves."""

from core.modes.duel.challenges import accept, cancel, challenge, rematch, show_in
from core.modes.duel.schema import DUE, Result, Stage
from core.modes.duel.state import Duelist, DuelState
from core.modes.duel.use_cases import catch_up, compare, just_ended, look, of_game, open_duels

__all__ = [
    "DUE",
    "DuelState",
    "Duelist",
    "Result",
    "Stage",
    "accept",
    "cancel",
    "catch_up",
    "challenge",
    "compare",
    "just_ended",
    "look",
    "of_game",
    "open_duels",
    "rematch",
    "show_in",
]
