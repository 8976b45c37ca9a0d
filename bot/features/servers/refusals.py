"""Why a server turns a player away, and why a manager's request is refused."""

from bot.framework import markup
from bot.framework.refusals import add_wordings, wording
from bot.framework.translation import N_, ngettext
from core.servers import refusals

add_wordings(
    {
        refusals.Banned: N_(
            "You are banned from starting games in this server. You can finish any that are open."
        ),
        refusals.NotInstalled: N_("/server works only in a server that has added the bot."),
        refusals.NotManager: N_("You need the Manage Server permission here to do that."),
    }
)


@wording.register
def _no_rounds_left(refusal: refusals.NoRoundsLeft) -> str:
    return ngettext(
        "This server allows {count} round a day. You can play again in {wait}.",
        "This server allows {count} rounds a day. You can play again in {wait}.",
        refusal.rounds,
        wait=markup.duration(refusal.wait),
    )
