"""What the samples share."""

from core.cards import Deck
from core.feature_list import FEATURES
from core.play.milestones import Milestone
from core.play.modes import Proof, Record
from core.players.bank import Funds
from core.rankings.standings import Standing
from core.runtime.app import Caller
from core.storage.rows import Seat, State
from tests.largest import ID, NAME, NOW, WAGER

CALLER = Caller(ID, NAME)
FUNDS = Funds(ID, 0, 10**17, 0, WAGER, 0, {})
PROOF = Proof("f" * 64, "", None, None)
LEADERS = [Standing(1, number, NAME, 335) for number in range(10)]
MILESTONES = [
    Milestone(track, target)
    for feature in FEATURES
    for track in feature.tracks
    for target in track.targets
]


def deck(cards):
    return Deck.stacked(Deck.parse(cards))


def record(kind, view, *, moves=(), **seat):
    seat = Seat(ID, 0, ID, number=10**6, **seat)
    return Record(kind, State.FINISHED, NOW, NOW, seat, 0, PROOF, list(moves), view)
