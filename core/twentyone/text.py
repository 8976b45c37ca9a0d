"""A round in plain words, for Discord and the terminal alike."""

from core.cards import HIDDEN, Hand
from core.money import dollars
from core.twentyone.game import Game21View, Move, Outcome
from core.twentyone.solver import Chances, Odds


def hand_text(hand: Hand) -> str:
    return f"{hand} ({hand.tally})"


def dealer_text(view: Game21View) -> str:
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
    bust = f"{float(odds.bust):.0%}"
    if odds.hold.win == 1:
        return "Whatever the hole card is, you have already won."
    if odds.cost(Move.HIT) == odds.cost(Move.HOLD):
        return "Both moves are worth the same here."
    if odds.best is Move.HOLD:
        if odds.bust >= 0.25:
            return f"Another card busts you {bust} of the time, more than it is worth."
        return "Another card is more likely to spoil this hand than to help it."
    if odds.hold.lose == 1:
        return "Whatever the hole card is, holding loses."
    if odds.hold.tie == 1:
        return "Holding can only tie, and a win pays more than a loss costs."
    if not odds.bust:
        return "The next card cannot bust you, and it may help."
    if not odds.hold.win:
        return f"Holding cannot win, so risk the {bust} bust."
    return f"Holding wins only {float(odds.hold.win):.0%} of the time, so risk the {bust} bust."
