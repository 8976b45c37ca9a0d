"""Why a phrase is refused."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.players.refusals import PhraseInvisible, PhraseTooLong

add_wordings(
    {
        PhraseTooLong: N_("A phrase has at most {limit} characters, not {length}."),
        PhraseInvisible: N_(
            "A phrase cannot hold invisible characters: nobody could type it again."
        ),
    }
)
