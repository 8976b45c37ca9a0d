"""What a table refuses."""

from bot.framework import markup
from bot.framework.refusals import add_wordings, wording
from bot.framework.translation import N_, _
from core.errors import Refusal
from core.modes.tables import refusals
from core.money import dollars


class NeedsServer(Refusal):
    _sentence = "A table needs a server."


class BotNotInServer(Refusal):
    _sentence = "A table needs the bot in its server."


class ChannelNotVisible(Refusal):
    _sentence = "The bot cannot see this channel."


add_wordings(
    {
        NeedsServer: N_("A table is for several players, so it needs a server. Here, try /21."),
        BotNotInServer: N_(
            "A table needs the bot itself in this server, to keep the table's message up to date. "
            "Ask an admin to add it. Meanwhile, /21 works anywhere."
        ),
        ChannelNotVisible: N_(
            "The bot cannot see this channel, so it could not keep a table up to date."
        ),
        refusals.TableGone: N_("That table is no longer stored. Open a new one with /table."),
        refusals.SeatedInAnotherServer: N_(
            "You have a seat at a table in another server. Finish that round first."
        ),
        refusals.SeatedAtAnotherTable: N_(
            "You have a seat at another table. Finish that round first."
        ),
        refusals.AlreadyHosting: N_(
            "You have another table open. You can open a new one once that has dealt or closed."
        ),
        refusals.SeatsClosed: N_("That round is no longer taking seats. Your wager was not taken."),
        refusals.TableFull: N_("All {seats} seats are taken. Open another table with /table."),
        refusals.NotSeated: N_("You have no seat at this table. Press Join to take one."),
        refusals.NotInRound: N_(
            "You have no seat in this round. Join the next, or play alone with /21."
        ),
        refusals.NotHost: N_(
            "Only the host can deal early. The table deals itself after {wait} s."
        ),
        refusals.NobodySeated: N_("Nobody has a seat yet. Press Join first."),
    }
)


@wording.register
def _already_seated(refusal: refusals.AlreadySeated) -> str:
    return markup.sentences(
        _("You already have a seat, for {amount}.", amount=dollars(refusal.wager)),
        _("Leave first to change it.") if refusal.may_leave else None,
    )
