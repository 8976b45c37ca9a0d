"""Why a server turns a player away, and why an admin's request is refused."""

from dataclasses import dataclass

from core.errors import Countdown, Refusal
from core.money import dollars
from core.translation import N_, _, ngettext


class Banned(Refusal):
    _sentence = N_(
        "You are banned from starting games in this server. You can finish any that are open."
    )


@dataclass
class NoRoundsLeft(Refusal):
    rounds: int
    next_round_at: int

    def __str__(self) -> str:
        return ngettext(
            "This server allows {count} round a day.",
            "This server allows {count} rounds a day.",
            self.rounds,
        )

    def when_to_retry(self, countdown: Countdown) -> str | None:
        return _("You can play again {when}.", when=countdown(self.next_round_at))


class NotInstalled(Refusal):
    _sentence = N_("/server works only in a server that has added the bot.")


class NotManager(Refusal):
    _sentence = N_("You need the Manage Server permission here to do that.")


class NotOwnEconomy(Refusal):
    _sentence = N_("This server plays in the shared economy. To run its own, use /server economy.")


class SeasonAlreadyEnded(Refusal):
    _sentence = N_("That season has already ended, so nothing was changed.")


class NeverPlayedHere(Refusal):
    _sentence = N_("That member has not played here, so they have no bankroll.")


@dataclass
class BadStart(Refusal):
    least: int
    most: int

    def __str__(self) -> str:
        return _(
            "Give a starting bankroll from {least} to {most}, such as 100. Nothing was changed.",
            least=dollars(self.least),
            most=dollars(self.most),
        )


@dataclass
class BadLimit(Refusal):
    most: int

    def __str__(self) -> str:
        return _(
            "Give a table limit from $0.01 to the host's limit, {most}. Nothing was changed.",
            most=dollars(self.most),
        )
