"""Practice positions, where the best move is clear and a common habit is wrong."""

import random
from dataclasses import dataclass
from enum import StrEnum

from core.blackjack.coach import Odds, odds
from core.blackjack.game import DEALER_STANDS_AT, Blackjack, BlackjackView, Move
from core.blackjack.reasons import Reason, reason
from core.cards import CARDS, Deck

CLEAR_BY = 0.04  # of a wager, over every other move: four times what a split's estimate may miss by
_WAGER = 100


class Habit(StrEnum):
    """The values may be stored, so they must not change."""

    FEARING_A_BUST = "fearing_a_bust"
    COPYING_THE_DEALER = "copying_the_dealer"
    STANDING_ON_SOFT_HANDS = "standing_on_soft_hands"
    NEVER_DOUBLING = "never_doubling"
    NEVER_SPLITTING = "never_splitting"
    ALWAYS_SPLITTING = "always_splitting"


def habit(view: BlackjackView, move: Move, best: Move) -> Habit | None:
    """The common habit that `move` shows where `best` was better, if it shows one."""
    total = view.cards.tally
    is_soft = total != sum(card.points for card in view.cards)
    if move == best:
        return None
    if move == Move.SPLIT:
        return Habit.ALWAYS_SPLITTING
    if best == Move.SPLIT:
        return Habit.NEVER_SPLITTING
    if move == Move.STAND and is_soft:
        return Habit.STANDING_ON_SOFT_HANDS
    if best == Move.DOUBLE:
        return Habit.NEVER_DOUBLING
    if move == Move.STAND and total >= 12:
        return Habit.FEARING_A_BUST
    if move == Move.HIT and total < DEALER_STANDS_AT:
        return Habit.COPYING_THE_DEALER
    return None


@dataclass(frozen=True, slots=True)
class Drill:
    """A position in which `habit` would make the `tempting` move."""

    view: BlackjackView
    odds: Odds
    reason: Reason
    habit: Habit
    tempting: Move


def drill(seed: int | str) -> Drill:
    """The same seed gives the same drill, and every habit is as likely as any other."""
    rng = random.Random(seed)
    wanted = rng.choice(list(Habit))
    while True:
        game = Blackjack.deal(Deck(rng.sample(CARDS, len(CARDS))), _WAGER)
        if not game.is_over and rng.random() < 1 / 4 and game.view().cards.tally < 12:
            game = game.play(Move.HIT)
        view = game.view()
        if view.is_over or not (tempting := _tempting_move(wanted, view)):
            continue
        advice, why = odds(view), reason(view)
        best = advice.best
        is_clear = all(advice.cost(move) >= CLEAR_BY for move in advice.gains if move is not best)
        if why and is_clear and habit(view, tempting, best) is wanted:
            return Drill(view, advice, why, wanted, tempting)


def _tempting_move(wanted: Habit, view: BlackjackView) -> Move | None:
    """What a player with that habit does here, or None if it does not come into play."""
    total, low = view.cards.tally, sum(card.points for card in view.cards)
    match wanted:
        case Habit.FEARING_A_BUST if 12 <= low < DEALER_STANDS_AT:
            return Move.STAND
        case Habit.COPYING_THE_DEALER if 12 <= low < DEALER_STANDS_AT:
            return Move.HIT
        case Habit.STANDING_ON_SOFT_HANDS if total != low and total in (17, 18):
            return Move.STAND
        case Habit.NEVER_DOUBLING if 9 <= total <= 11 and Move.DOUBLE in view.moves():
            return Move.HIT
        case Habit.NEVER_SPLITTING if Move.SPLIT in view.moves():
            return Move.HIT if total < DEALER_STANDS_AT else Move.STAND
        case Habit.ALWAYS_SPLITTING if Move.SPLIT in view.moves():
            return Move.SPLIT
    return None
