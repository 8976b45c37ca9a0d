"""What the daily deal refuses."""

from dataclasses import dataclass

from core.errors import Refusal


@dataclass(eq=False)
class AttemptUsed(Refusal):
    next_deal_at: int
    _sentence = "You have had your attempt at today's deal."


class NothingToShare(Refusal):
    _sentence = "Only a finished daily deal can be shared."


class AlreadyShared(Refusal):
    _sentence = "You have already shared this result here."


class NoDailyHints(Refusal):
    _sentence = "The daily deal is played without hints."
