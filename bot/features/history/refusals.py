"""Why a review is refused."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.coaching.refusals import GameNotOver

add_wordings({GameNotOver: N_("Finish the game first.")})
