"""Values and games at their largest, for testing that screens fit."""

from dataclasses import replace

from core.modes.solitaire import Layout
from core.modes.tables import Seated, TableState, Total
from core.modes.tables.schema import TableRound
from core.play.modes import Proof
from core.storage.rows import State

ID, WAGER, NAME = 2**63 - 1, 10**11, "*" * 31 + "ש"
DAY, NOW = 22_000, 1_900_000_000


def layout(game, **changes):
    shown = Layout(
        kind="solitaire",
        user_id=ID,
        name=NAME,
        game_id=ID,
        ply=len(game.moves),
        view=game.view(),
        is_over=game.is_over,
        score=game.score,
        ran_out=False,
        hinted=True,
        best=31,
        streak=10**4,
        day=DAY,
        deadline=NOW,
    )
    return replace(shown, **changes)


def table(game, **changes):
    """A full table at the end of a round."""
    shown = TableState(
        table=TableRound(ID, ID, ID, ID, 0, ID, previous_id=ID),
        state=State.FINISHED,
        ply=0,
        deadline=NOW,
        is_unshown=False,
        proof=Proof("f" * 64, "|".join(["`" * 64] * 7), "f" * 64, None),
        next_fingerprint="f" * 64,
        host_id=ID,
        host=NAME,
        seats=[Seated(NAME, WAGER, was_forced=True)] * 7,
        view=game.view(),
        previous=None,
        totals=[Total(NAME, 10**17 - place, is_seated=place >= 93) for place in range(100)],
    )
    return replace(shown, **changes)
