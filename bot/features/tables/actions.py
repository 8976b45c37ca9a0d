"""The buttons of a table, which anybody may press."""

from bot.framework.actions import Action, Label


class OnTable(Action):
    game: int


class AskJoin(OnTable, code="table.ask"): ...


class TypedJoin(OnTable, code="table.typed"): ...


class Join(OnTable, code="table.join"):
    cents: int


class Leave(OnTable, code="table.leave"): ...


class DealTable(OnTable, code="table.deal"): ...


class TableRebuy(OnTable, code="table.rebuy"): ...


# These two stay the same all round. Discord can refuse an id that is no longer on its message,
# and one player's move must not make the others' presses fail.
class TableHit(OnTable, code="table.hit"): ...


class TableHold(OnTable, code="table.hold"): ...


class DrawnAt(Label, code="table.ply"):
    """After how many moves its message was drawn."""

    ply: int


# These three name the round that has ended, and act on the one that follows it.
class PlayAgain(OnTable, code="table.replay"): ...


class JoinNext(OnTable, code="table.next"): ...


class NextRound(OnTable, code="table.again"):
    """Opens the lobby, and stakes nothing."""


class CheckShuffle(OnTable, code="table.proof"): ...
