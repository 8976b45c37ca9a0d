"""The buttons of a solo round."""

from bot.features.rounds import actions as wagering
from bot.framework.actions import OnMove, Owned


class Deal(wagering.Deal, code="21.deal"): ...


class AskWager(wagering.AskWager, code="21.ask"): ...


class TypedWager(wagering.TypedWager, code="21.typed"): ...


class ChangeWager(Owned, code="21.wager"): ...


class Hit(OnMove, code="21.hit"): ...


class Hold(OnMove, code="21.hold"): ...


class RoundHint(OnMove, code="21.hint"): ...
