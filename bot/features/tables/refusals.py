"""What a table refuses."""

from core.errors import Refusal
from core.translation import N_


class NeedsServer(Refusal):
    _sentence = N_("A table is for several players, so it needs a server. Here, try /21.")


class BotNotInServer(Refusal):
    _sentence = N_(
        "A table needs the bot itself in this server, to keep the table's message up to date. "
        "Ask an admin to add it. Meanwhile, /21 works anywhere."
    )


class ChannelNotVisible(Refusal):
    _sentence = N_("The bot cannot see this channel, so it could not keep a table up to date.")
