"""What the daily deal refuses."""

from bot.framework import markup
from bot.framework.refusals import add_wordings, when_to_retry
from bot.framework.translation import N_, _
from core.modes.daily.refusals import AlreadyShared, AttemptUsed, NoDailyHints, NothingToShare

add_wordings(
    {
        AttemptUsed: N_("You have had your attempt at today's deal."),
        NothingToShare: N_("Only a finished daily deal can be shared."),
        AlreadyShared: N_("You have already shared this result here."),
        NoDailyHints: N_("The daily deal is played without hints."),
    }
)


@when_to_retry.register
def _next_deal(refusal: AttemptUsed) -> str:
    return _("The next one opens {when}.", when=markup.countdown(refusal.next_deal_at))
