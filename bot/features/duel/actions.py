"""The buttons of a duel. Anyone can press a public one, so each use case checks who did."""

from bot.framework.actions import Action, OnGame


class OnDuel(Action):
    duel: int


class Accept(OnDuel, code="duel.accept"): ...


class Cancel(OnDuel, code="duel.cancel"): ...


class Play(OnDuel, code="duel.play"): ...


class Rematch(OnDuel, code="duel.rematch"): ...


class Compare(OnDuel, code="duel.review"): ...


class CheckShuffle(OnDuel, code="duel.proof"): ...


class ShowDuel(OnDuel, code="duel.show"): ...


class ShowResult(OnGame, code="duel.result"): ...


class ListDuels(Action, code="duel.list"): ...
