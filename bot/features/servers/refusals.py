"""Why a server turns a player away, and why a manager's request is refused."""

from bot.framework import markup
from bot.framework.refusals import add_wordings, when_to_retry, wording
from bot.framework.translation import N_, _, ngettext
from core.economy import refusals as economy
from core.money import dollars
from core.servers import refusals

add_wordings(
    {
        refusals.Banned: N_(
            "You are banned from starting games in this server. You can finish any that are open."
        ),
        refusals.NotInstalled: N_("/server works only in a server that has added the bot."),
        refusals.NotManager: N_("You need the Manage Server permission here to do that."),
        refusals.NotOwnEconomy: N_(
            "This server plays in the shared economy. To run its own, use /server economy."
        ),
        refusals.SeasonAlreadyEnded: N_("That season has already ended, so nothing was changed."),
        refusals.NeverPlayedHere: N_("That member has not played here, so they have no bankroll."),
        economy.NotAnAdjustment: N_(
            "Give an amount in dollars other than 0, such as 5 or -2.50. Nothing was changed."
        ),
        economy.BadReason: N_("Give a reason of 1 to {limit} characters, on one line."),
    }
)


@wording.register
def _no_rounds_left(refusal: refusals.NoRoundsLeft) -> str:
    return ngettext(
        "This server allows {count} round a day.",
        "This server allows {count} rounds a day.",
        refusal.rounds,
    )


@when_to_retry.register
def _next_round(refusal: refusals.NoRoundsLeft) -> str:
    return _("You can play again {when}.", when=markup.countdown(refusal.next_round_at))


@wording.register
def _bad_start(refusal: refusals.BadStart) -> str:
    return _(
        "Give a starting bankroll from {least} to {most}, such as 100. Nothing was changed.",
        least=dollars(refusal.least),
        most=dollars(refusal.most),
    )


@wording.register
def _bad_limit(refusal: refusals.BadLimit) -> str:
    return _(
        "Give a table limit from $0.01 to the host's limit, {most}. Nothing was changed.",
        most=dollars(refusal.most),
    )


@wording.register
def _below_zero(refusal: economy.BelowZero) -> str:
    return _(
        "Their bankroll is {amount}, and cannot go below $0.00.", amount=dollars(refusal.bankroll)
    )


@wording.register
def _above_highest(refusal: economy.AboveHighest) -> str:
    return _("A bankroll cannot be raised above {amount}.", amount=dollars(refusal.highest))
