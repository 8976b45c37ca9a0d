"""What the daily deal refuses."""

from dataclasses import dataclass

from core.errors import Countdown, Refusal
from core.translation import N_, _


@dataclass(eq=False)
class AttemptUsed(Refusal):
    next_deal_at: int
    _sentence = N_("You have had your attempt at today's deal.")

    def when_to_retry(self, countdown: Countdown) -> str | None:
        return _("The next one opens {when}.", when=countdown(self.next_deal_at))


class NothingToShare(Refusal):
    _sentence = N_("Only a finished daily deal can be shared.")


class AlreadyShared(Refusal):
    _sentence = N_("You have already shared this result here.")


class NoDailyHints(Refusal):
    _sentence = N_("The daily deal is played without hints.")
