"""Why the best move is best, as facts for a screen to put into words. Chances are from 0 to 1."""

from dataclasses import dataclass

from core.blackjack.counts import count
from core.blackjack.game import DEALER_STANDS_AT, BlackjackView, Move
from core.blackjack.solver import Odds, Values, hand_values, odds, unseen_cards


@dataclass(frozen=True, slots=True)
class CannotBust:
    """Hit: the next card cannot bust the hand."""


@dataclass(frozen=True, slots=True)
class StandingLoses:
    """Hit: standing loses more often than not, which is worth the risk of a bust."""

    lose: float
    bust: float


@dataclass(frozen=True, slots=True)
class AlreadyAhead:
    """Stand: the hand wins more often than it loses."""

    win: float
    lose: float


@dataclass(frozen=True, slots=True)
class DealerMayBust:
    """Stand: the hand wins only if the dealer busts, which happens a third of the time or more."""

    dealer_bust: float
    bust: float


@dataclass(frozen=True, slots=True)
class LikelyBust:
    """Stand: the next card busts the hand at least half of the time."""

    bust: float


@dataclass(frozen=True, slots=True)
class OneCardWins:
    """Double: with exactly one more card, the hand wins more often than it loses."""

    win: float
    lose: float


@dataclass(frozen=True, slots=True)
class BetterApart:
    """Split: the expected gain of two hands, an estimate, beside that of one played at its best."""

    apart: float
    together: float


Reason = (
    CannotBust
    | StandingLoses
    | AlreadyAhead
    | DealerMayBust
    | LikelyBust
    | OneCardWins
    | BetterApart
)


@dataclass(frozen=True, slots=True)
class OneCardLoses:
    """Hit, not Double: one more card loses more often than it wins, so twice the wager is worse."""

    win: float
    lose: float


@dataclass(frozen=True, slots=True)
class MayNeedMore:
    """Hit, not Double: one more card gains, but the right to draw again gains more."""


@dataclass(frozen=True, slots=True)
class BetterAsItIs:
    """Stand, not Double: the chances of each."""

    win: float
    lose: float
    double_win: float
    double_lose: float


@dataclass(frozen=True, slots=True)
class BetterTogether:
    """Not Split: the expected gain of one hand played at its best, which beats that of two."""

    together: float


# What is wrong with a Double or a Split. A `Reason` to hit or stand only compares those two.
Objection = OneCardLoses | MayNeedMore | BetterAsItIs | BetterTogether


@dataclass(frozen=True, slots=True)
class Advice:
    """The contents of a hint."""

    odds: Odds
    reason: Reason | None


def reason(view: BlackjackView, funds: int | None = None) -> Reason | None:
    """The reason for `odds(view, funds).best`, or None where there is no simple one."""
    advice, values = odds(view, funds), _values(view)
    match advice.best:
        case Move.SPLIT:
            together = max(gain for move, gain in advice.gains.items() if move is not Move.SPLIT)
            return BetterApart(advice.gains[Move.SPLIT], together)
        case Move.DOUBLE:
            return OneCardWins(values.double_win, values.double_lose)
        case Move.HIT if not values.bust:
            return CannotBust()
        case Move.HIT if values.stand_lose > 1 / 2:
            return StandingLoses(values.stand_lose, values.bust)
        case Move.STAND if values.stand > 0:
            return AlreadyAhead(values.stand_win, values.stand_lose)
        case Move.STAND if view.cards.tally < DEALER_STANDS_AT and values.dealer_bust >= 1 / 3:
            return DealerMayBust(values.dealer_bust, values.bust)
        case Move.STAND if values.bust >= 1 / 2:
            return LikelyBust(values.bust)
    return None


def explain(view: BlackjackView, move: Move, funds: int | None = None) -> Reason | Objection | None:
    """Why the best move beats `move`, or else why `move` is best."""
    advice, values = odds(view, funds), _values(view)
    win, lose = values.double_win, values.double_lose
    if advice.cost(move):
        match move, advice.best:
            case Move.SPLIT, best:
                return BetterTogether(advice.gains[best])
            case Move.DOUBLE, Move.HIT:
                return OneCardLoses(win, lose) if lose > win else MayNeedMore()
            case Move.DOUBLE, Move.STAND:
                return BetterAsItIs(values.stand_win, values.stand_lose, win, lose)
    return reason(view, funds)


def advise(view: BlackjackView, funds: int | None = None) -> Advice:
    return Advice(odds(view, funds), reason(view, funds))


def _values(view: BlackjackView) -> Values:
    return hand_values(view.face_up[0].points, count(view.cards), unseen_cards(view))
