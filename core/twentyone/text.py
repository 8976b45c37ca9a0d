"""A round in plain words, for Discord and the terminal alike."""

from typing import Protocol

from core.cards import HIDDEN, Hand
from core.money import dollars
from core.twentyone.game import Game21View, Move, Outcome
from core.twentyone.reasons import Why, reason
from core.twentyone.solver import Chances, Odds

_REASONS = {
    Why.ALREADY_WON: "Whatever the hole card is, you have already won.",
    Why.NO_DIFFERENCE: "Both moves are worth the same here.",
    Why.TOO_RISKY: "Another card busts you {bust:.0%} of the time, more than it is worth.",
    Why.GOOD_ENOUGH: "On average, another card makes this hand worse.",
    Why.HOLDING_LOSES: "Whatever the hole card is, holding loses.",
    Why.HOLDING_TIES: "Holding can only tie, and a win pays more than a loss costs.",
    Why.CANNOT_BUST: "The next card cannot bust you, and it may help.",
    Why.HOLDING_CANNOT_WIN: "Holding cannot win, so risk the {bust:.0%} bust.",
    Why.HOLDING_WINS_TOO_LITTLE: (
        "Holding wins only {wins:.0%} of the time, so risk the {bust:.0%} bust."
    ),
}


class DealerView(Protocol):
    """The dealer's side of a round, in this game or in blackjack."""

    @property
    def face_up(self) -> Hand: ...

    @property
    def dealer(self) -> Hand | None: ...


def hand_text(hand: Hand) -> str:
    return f"{hand} ({hand.tally})"


def dealer_text(view: DealerView) -> str:
    dealer = view.dealer
    return hand_text(dealer) if dealer else f"{HIDDEN} {view.face_up}"


def hands_text(view: Game21View) -> str:
    return f"Dealer  {dealer_text(view)}\nYou     {hand_text(view.players[0].hand)}"


def dealer_story(view: Game21View) -> str:
    """What the dealer did. A dealer who has bust also just holds until the round is over."""
    dealer = view.dealer
    end = "busts" if dealer and dealer.is_bust else "holds"
    drawn = Hand(view.face_up[1:])
    return f"The dealer takes {drawn} and {end}." if drawn else f"The dealer {end}."


def result_text(view: Game21View) -> str:
    """The result of a finished solo round."""
    player, outcome = view.players[0], view.outcome()
    if outcome is Outcome.WIN:
        return f"You win {dollars(outcome.payout(player.wager) - player.wager)}!"
    if outcome is Outcome.TIE:
        return "A tie. Your wager is returned."
    return f"You {'bust and ' if player.hand.is_bust else ''}lose {dollars(player.wager)}."


def chances_text(move: Move, chances: Chances) -> str:
    win, tie, lose = (f"{float(share):.1%}" for share in chances)
    return f"{move.title()}: win {win} · tie {tie} · lose {lose}"


def gain_text(chances: Chances, wager: int) -> str:
    return f"Expected gain {dollars(round(chances.gain(wager)), signed=True)}"


def reason_text(odds: Odds) -> str:
    """One sentence on why the best move is best."""
    found = reason(odds)
    return _REASONS[found.why].format(bust=float(found.bust), wins=float(found.holding_wins))
