"""Why a review is refused."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.coaching.refusals import GameNotOver, NoSuchMove

add_wordings(
    {
        GameNotOver: N_("Finish the game first."),
        NoSuchMove: N_("That move is not part of this review."),
    }
)
