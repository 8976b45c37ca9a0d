"""What the daily deal refuses."""

from bot.framework import markup
from bot.framework.refusals import add_wordings, wording
from bot.framework.translation import N_, _
from core.modes.daily.refusals import AlreadyShared, AttemptUsed, NoDailyHints, NothingToShare

add_wordings(
    {
        NothingToShare: N_("Only a finished daily deal can be shared."),
        AlreadyShared: N_("You have already shared this result here."),
        NoDailyHints: N_("The daily deal is played without hints."),
    }
)


@wording.register
def _attempt_used(refusal: AttemptUsed) -> str:
    return _(
        "You have had your attempt at today's deal. The next one opens in {duration}.",
        duration=markup.duration(refusal.wait),
    )
