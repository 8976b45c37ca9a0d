"""The buttons of a solo round. `after` is the player's latest round when one was drawn, or 0."""

from bot.framework.actions import OnMove, Owned


class Deal(Owned, code="21.deal"):
    after: int
    cents: int


class AskWager(Owned, code="21.ask"):
    after: int


class TypedWager(Owned, code="21.typed"):
    after: int


class ChangeWager(Owned, code="21.wager"): ...


class Hit(OnMove, code="21.hit"): ...


class Hold(OnMove, code="21.hold"): ...


class RoundHint(OnMove, code="21.hint"): ...
