"""Why the best move in the Game of 21 is best, in a sentence."""

from bot.framework.markup import chance
from core.translation import N_, _
from core.twentyone import Odds
from core.twentyone.reasons import Why, reason

_SENTENCES = {
    Why.ALREADY_WON: N_("Whatever the hole card is, you have already won."),
    Why.NO_DIFFERENCE: N_("Both moves are worth the same here."),
    Why.TOO_RISKY: N_("Another card busts you {bust} of the time, more than it is worth."),
    Why.GOOD_ENOUGH: N_("On average, another card makes this hand worse."),
    Why.HOLDING_LOSES: N_("Whatever the hole card is, holding loses."),
    Why.HOLDING_TIES: N_("Holding can only tie, and a win pays more than a loss costs."),
    Why.CANNOT_BUST: N_("The next card cannot bust you, and it may help."),
    Why.HOLDING_CANNOT_WIN: N_("Holding cannot win, so risk the {bust} bust."),
    Why.HOLDING_WINS_TOO_LITTLE: N_(
        "Holding wins only {win} of the time, so risk the {bust} bust."
    ),
}


def reason_text(odds: Odds) -> str:
    found = reason(odds)
    bust, win = chance(float(found.bust)), chance(float(found.holding_wins))
    return _(_SENTENCES[found.why], bust=bust, win=win)
