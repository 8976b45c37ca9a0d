"""Why the best move in blackjack is best, in players' words."""

from bot.framework.translation import _
from core.blackjack import reasons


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
                lose=f"{lose:.0%}",
                bust=f"{bust:.0%}",
            )
        case reasons.AlreadyAhead(win, lose):
            return _(
                "As it is, this hand wins {win} of the time and loses {lose}.",
                win=f"{win:.0%}",
                lose=f"{lose:.0%}",
            )
        case reasons.DealerMayBust(dealer_bust, _bust):
            return _(
                "The dealer busts {bust} of the time, so leave the risk to the dealer.",
                bust=f"{dealer_bust:.0%}",
            )
        case reasons.LikelyBust(bust):
            return _("Another card busts you {bust} of the time.", bust=f"{bust:.0%}")
        case reasons.OneCardWins(win, lose):
            return _(
                "With one more card you win {win} of the time and lose {lose}.",
                win=f"{win:.0%}",
                lose=f"{lose:.0%}",
            )
        case reasons.BetterApart(apart, _together) if apart > 0:
            return _("These cards win more as two hands.")
        case reasons.BetterApart():
            return _("These cards lose less as two hands.")
