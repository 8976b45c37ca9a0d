"""The buttons of a Solitaire board, in any mode that is played on one."""

from bot.framework.actions import Action, OnGame, OnMove, Owned


class Place(OnMove, code="sol.place"):
    slot: int


class SolitaireHint(OnMove, code="sol.hint"): ...


class AskGiveUp(OnMove, code="sol.ask"): ...


class GiveUp(OnMove, code="sol.giveup"): ...


class ShowBoard(OnGame, code="sol.show"): ...


class DealSolitaire(Owned, code="sol.deal"):
    after: int  # the game whose result it stood under; any result leads to a new deal


class ShowRules(Action, code="sol.rules"): ...
