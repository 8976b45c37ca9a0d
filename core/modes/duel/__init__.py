"""Two players, one Solitaire deck. Each fills a board of their own, with Solitaire's moves."""

from core.modes.duel import audit
from core.modes.duel.mode import MODE, DuelView, export, forget, void
from core.modes.duel.notices import claim_notice, untold
from core.modes.duel.ranking import IDLE, RATING, Candidate, candidate, drop_if_idle
from core.modes.duel.ratings import PAIR_EXPIRY, expire_pair
from core.modes.duel.schema import DUE, Result, Stage, duel_pairs, duel_ratings, duel_sides, duels
from core.modes.duel.state import Duelist, DuelState
from core.modes.duel.use_cases import (
    accept,
    awaiting,
    cancel,
    catch_up,
    challenge,
    compare,
    just_ended,
    look,
    of_game,
    own_duels,
    rematch,
    see,
    show_in,
    up_to_date,
    withdraw,
)
from core.play.features import Feature

__all__ = [
    "DUE",
    "FEATURE",
    "MODE",
    "Candidate",
    "DuelState",
    "DuelView",
    "Duelist",
    "Result",
    "Stage",
    "accept",
    "awaiting",
    "cancel",
    "candidate",
    "catch_up",
    "challenge",
    "claim_notice",
    "compare",
    "just_ended",
    "look",
    "of_game",
    "own_duels",
    "rematch",
    "see",
    "show_in",
    "untold",
    "up_to_date",
    "withdraw",
]

FEATURE = Feature(
    "duel",
    modes=[MODE],
    tables=[duels, duel_sides, duel_ratings, duel_pairs],
    leaderboards=[RATING],
    timers={DUE: catch_up, PAIR_EXPIRY: expire_pair, IDLE: drop_if_idle},
    export=export,
    forget=forget,
    void=void,
    audits=[audit.check],
)
