"""The ladder. Each rival is a milestone, whose track counts the player's wins in a row."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.modes.rivals.mode import MODE, rival_game
from core.play import milestones
from core.play.milestones import Milestone, Track
from core.runtime.app import read
from core.solitaire import Rival
from core.storage.rows import Game, Seat
from core.storage.transactions import Reader
from core.translation import _, pgettext

WINS_TO_BEAT = 2
# Roughly, for a player who is learning. Home compares them, to name the nearest milestone.
_GAMES_TO_BEAT = dict(zip(Rival, (4, 8, 12, 20, 40, 80), strict=True))


@dataclass(frozen=True, slots=True)
class Ladder:
    beaten: frozenset[Rival] = frozenset()
    wins_in_a_row: Mapping[Rival, int] = field(default_factory=Counter)

    @property
    def next(self) -> Rival | None:
        """One above all that are beaten, if any is left. One that is half beaten comes first."""
        rivals = list(Rival)
        above = rivals[max((rivals.index(each) + 1 for each in self.beaten), default=0) :]
        left = above or [each for each in rivals if each not in self.beaten]
        return max(left, key=self.wins_in_a_row.__getitem__, default=None)


def name_of(rival: Rival) -> str:
    return {
        # Translators: the names of the six rivals, weakest first. Each is one short word.
        Rival.BEGINNER: pgettext("a rival", "Beginner"),
        Rival.CASUAL: pgettext("a rival", "Casual"),
        Rival.REGULAR: pgettext("a rival", "Regular"),
        Rival.SHARP: pgettext("a rival", "Sharp"),
        Rival.EXPERT: pgettext("a rival", "Expert"),
        Rival.COACH: pgettext("a rival", "Coach"),
    }[rival]


def milestone_for(rival: Rival) -> Milestone:
    return Milestone(TRACKS[rival], WINS_TO_BEAT)


def stored_ladder(tx: Reader, user_id: int) -> Ladder:
    earned = milestones.earned_so_far(tx, user_id)
    return Ladder(
        frozenset(rival for rival in Rival if milestone_for(rival) in earned),
        {rival: milestones.value_on(tx, user_id, TRACKS[rival]) for rival in Rival},
    )


ladder_of = read(stored_ladder)


def _track(rival: Rival) -> Track:
    def rule(tx: Reader, game: Game, seat: Seat, wins: int) -> int:
        if game.kind != MODE.kind or rival_game(tx, game.id).rival != rival:
            return wins
        return wins + 1 if MODE.view(tx, game, 0).is_won else 0

    return Track(
        f"rival.{rival}",
        {WINS_TO_BEAT: _GAMES_TO_BEAT[rival]},
        lambda target: _("beat {rival} twice in a row", rival=name_of(rival)),
        MODE.kind,
        rule,
        so_far=lambda tx, user_id, wins: wins if stored_ladder(tx, user_id).next is rival else None,
        counts_giving_up=True,
    )


TRACKS = {rival: _track(rival) for rival in Rival}
