"""A full table at each stage."""

from dataclasses import replace

from bot.feature_list import FEATURES
from bot.features import reviews
from bot.features.tables import private_screens, screens
from core.coaching.reviews import Review
from core.modes.tables import Seated, TableView
from core.play.rounds import FORCED
from core.storage.rows import State
from core.twentyone import Game21
from tests.languages.samples.values import PROOF, deck, record
from tests.largest import ID, NAME, WAGER, table

# The dealer has 18. The first seat busts, the second wins, the third ties and the rest lose.
DEALT = Game21.deal(deck("KH KS KD 2C 3C 4C 5C 9S QH QS 8D 2D 3D 4D 5D 9D JH"), *[WAGER] * 7)
UNDER_WAY = DEALT.hit(0).hold(1)
ENDED = UNDER_WAY.hold(2).hold(3).hold(4).hold(5).hold(6)
SEATS = [Seated(name, WAGER, was_forced=True) for name in [*[NAME] * 6, None]]
TABLE = table(ENDED, seats=SEATS)
LOBBY = replace(TABLE, state=State.LOBBY, view=None)
CUT_SHORT = replace(TABLE.table, cut_short=True)


def shared_message():
    for shown in (
        TABLE,
        replace(TABLE, state=State.OPEN, view=UNDER_WAY.view()),
        replace(TABLE, table=CUT_SHORT),
        replace(LOBBY, previous=TABLE),
        replace(LOBBY, seats=[]),
        replace(LOBBY, state=State.CLOSED, previous=TABLE, table=CUT_SHORT),
        replace(LOBBY, state=State.CLOSED, previous=TABLE),
        replace(LOBBY, state=State.VOID, totals=TABLE.totals[:1]),
        replace(LOBBY, host=None, totals=TABLE.totals[:1] * 2),
    ):
        yield screens.table(shown)


def in_private():
    yield private_screens.seated()
    yield private_screens.link_to(LOBBY)
    yield private_screens.shuffle(replace(LOBBY, proof=PROOF, next_fingerprint=None))
    for cut_short in (False, True):
        past = record("table", TableView(ENDED.view(), cut_short), moves=[FORCED])
        yield reviews.overview(FEATURES, NAME, ID, Review(past, None))
