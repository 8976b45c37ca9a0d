"""A round of casino blackjack in plain words."""

from core.blackjack import reasons
from core.blackjack.game import BlackjackView, Move, is_blackjack
from core.blackjack.solver import Odds
from core.cards import Hand
from core.money import dollars
from core.twentyone import Outcome
from core.twentyone.text import dealer_text, hand_text


def hands_text(view: BlackjackView) -> str:
    lines = [f"Dealer  {dealer_text(view)}"]
    for number, hand in enumerate(view.hands, start=1):
        name = f"Hand {number}" if view.is_split else "You"
        lines.append(f"{name:<8}{hand_text(hand.cards)}")
    return "\n".join(lines)


def result_text(view: BlackjackView) -> str:
    """How a finished round ended, and what it paid."""
    gain = view.payout() - view.staked
    if gain:
        money = f"You win {dollars(gain)}!" if gain > 0 else f"You lose {dollars(-gain)}."
    else:
        money = "A tie. Your wager is returned."
    if not view.is_split:
        return f"{_ending(view)}\n{money}"
    verbs = {Outcome.WIN: "wins", Outcome.TIE: "ties", Outcome.LOSE: "loses"}
    first, second = (verbs[outcome] for outcome in view.outcomes())
    return f"{_ending(view)}\nHand 1 {first} and hand 2 {second}.\n{money}"


def gain_text(odds: Odds, move: Move) -> str:
    mark = " (estimate)" if odds.is_estimate(move) else ""
    return f"{move.title()}: {odds.gains[move]:+z.1%}{mark}"


def reason_text(reason: reasons.Reason) -> str:
    match reason:
        case reasons.CannotBust():
            return "The next card cannot bust you, and it may help."
        case reasons.StandingLoses(lose, bust):
            return f"Standing loses {lose:.0%} of the time, so risk the {bust:.0%} bust."
        case reasons.AlreadyAhead(win, lose):
            return f"As it is, this hand wins {win:.0%} of the time and loses {lose:.0%}."
        case reasons.DealerMayBust(dealer_bust, _):
            return f"The dealer busts {dealer_bust:.0%} of the time, so leave the risk there."
        case reasons.LikelyBust(bust):
            return f"Another card busts you {bust:.0%} of the time."
        case reasons.OneCardWins(win, lose):
            return (
                f"One more card wins {win:.0%} of the time and loses {lose:.0%}, "
                "so it is worth twice the wager."
            )
        case reasons.BetterApart(apart, _):
            return f"These cards {'win more' if apart > 0 else 'lose less'} as two hands."


def _ending(view: BlackjackView) -> str:
    dealer = view.dealer or Hand()
    if is_blackjack(dealer):
        return "You both have blackjack." if view.has_blackjack else "The dealer has blackjack."
    if view.has_blackjack:
        return "Blackjack pays 3 to 2."
    if all(hand.cards.is_bust for hand in view.hands):
        return "You bust."
    end, drawn = "busts" if dealer.is_bust else "stands", Hand(dealer[2:])
    return f"The dealer takes {drawn} and {end}." if drawn else f"The dealer {end}."
