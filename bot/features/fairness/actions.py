"""The buttons for checking a shuffle and clearing a phrase."""

from bot.framework.actions import OnGame, Owned


class ShowProof(OnGame, code="proof"): ...


class ClearPhrase(Owned, code="phrase.clear"): ...
