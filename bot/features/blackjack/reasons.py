"""Why the best move in blackjack is best, in players' words."""

from bot.framework.markup import chance
from core.blackjack import reasons
from core.translation import _


def reason_text(reason: reasons.Reason | None) -> str | None:
    """A sentence, or None where there is no simple reason."""
    match reason:
        case None:
            return None
        case reasons.CannotBust():
            return _("The next card cannot bust you, and it may help.")
        case reasons.StandingLoses(lose, bust):
            return _(
                "Standing loses {lose} of the time, so a {bust} chance of a bust is worth taking.",
                lose=chance(lose),
                bust=chance(bust),
            )
        case reasons.AlreadyAhead(win, lose):
            return _(
                "As it is, this hand wins {win} of the time and loses {lose}.",
                win=chance(win),
                lose=chance(lose),
            )
        case reasons.DealerMayBust(dealer_bust, _bust):
            return _(
                "The dealer busts {bust} of the time, so leave the risk to the dealer.",
                bust=chance(dealer_bust),
            )
        case reasons.LikelyBust(bust):
            return _("Another card busts you {bust} of the time.", bust=chance(bust))
        case reasons.OneCardWins(win, lose):
            return _(
                "With one more card you win {win} of the time and lose {lose}.",
                win=chance(win),
                lose=chance(lose),
            )
        case reasons.BetterApart(apart, _together) if apart > 0:
            return _("These cards win more as two hands.")
        case reasons.BetterApart():
            return _("These cards lose less as two hands.")
