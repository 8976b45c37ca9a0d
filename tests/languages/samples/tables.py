"""A full table at each stage."""

from dataclasses import replace

from bot.features.reviews import screens as reviews
from bot.features.tables import private_screens, screens
from core.coaching.reviews import Review
from core.modes.solo21.replay import FORCED
from core.modes.tables import Seated, TableState, Total
from core.modes.tables.schema import TableRound
from core.storage.rows import State
from core.twentyone import Game21
from tests.languages.samples.values import ID, NAME, NOW, PROOF, WAGER, deck, record

# The dealer has 18. The first seat busts, the second wins, the third ties and the rest lose.
DEALT = Game21.deal(deck("KH KS KD 2C 3C 4C 5C 9S QH QS 8D 2D 3D 4D 5D 9D JH"), *[WAGER] * 7)
UNDER_WAY = DEALT.hit(0).hold(1)
ENDED = UNDER_WAY.hold(2).hold(3).hold(4).hold(5).hold(6)
TOTALS = [Total(NAME, 10**17 - place, is_seated=place >= 93) for place in range(100)]
TABLE = TableState(
    table=TableRound(ID, ID, ID, ID, 0, ID, previous_id=ID),
    state=State.FINISHED,
    ply=0,
    deadline=NOW,
    is_unshown=False,
    proof=PROOF,
    next_fingerprint=None,
    host_id=ID,
    host=NAME,
    seats=[Seated(name, WAGER, was_forced=True) for name in [*[NAME] * 6, None]],
    view=ENDED.view(),
    previous=None,
    totals=TOTALS,
)
LOBBY = replace(TABLE, state=State.LOBBY, view=None)


def shared_message():
    for shown in (
        TABLE,
        replace(TABLE, state=State.OPEN, view=UNDER_WAY.view()),
        replace(LOBBY, previous=TABLE),
        replace(LOBBY, state=State.CLOSED, previous=TABLE),
        replace(LOBBY, state=State.VOID, totals=TOTALS[:1]),
        replace(LOBBY, host=None, totals=TOTALS[:1] * 2),
    ):
        yield screens.table(shown)


def in_private():
    yield private_screens.seated()
    yield private_screens.link_to(LOBBY)
    yield private_screens.shuffle(LOBBY)
    past = record("table", ENDED.view(), moves=[FORCED])
    yield reviews.overview(NAME, ID, Review(past, None))
