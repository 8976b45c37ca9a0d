"""Casino blackjack. The names in `__all__` are offered; the submodules are internal."""

from core.blackjack.game import Blackjack, BlackjackView, Move, PlayerHand
from core.twentyone import Outcome

__all__ = ["Blackjack", "BlackjackView", "Move", "Outcome", "PlayerHand"]
