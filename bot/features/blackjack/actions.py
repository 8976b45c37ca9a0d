"""The buttons of a round of blackjack."""

from bot.features.rounds import actions as wagering
from bot.framework.actions import OnMove, Owned


class Deal(wagering.Deal, code="bj.deal"): ...


class AskWager(wagering.AskWager, code="bj.ask"): ...


class TypedWager(wagering.TypedWager, code="bj.typed"): ...


class ChangeWager(Owned, code="bj.wager"): ...


class Rebuy(Owned, code="bj.rebuy"): ...


class Play(OnMove, code="bj.play"):
    move: str


class BlackjackHint(OnMove, code="bj.hint"): ...
