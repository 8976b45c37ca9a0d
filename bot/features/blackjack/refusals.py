"""What the rules of casino blackjack refuse."""

from bot.framework.refusals import add_wordings, wording
from bot.framework.translation import N_, _
from core.blackjack.refusals import CannotAfford, CannotDouble, CannotSplit
from core.money import dollars

add_wordings(
    {
        CannotDouble: N_("You can double only on a hand's first two cards."),
        CannotSplit: N_(
            "You can split only your first two cards, if they are of equal value, and once."
        ),
    }
)


@wording.register
def _cannot_afford(refusal: CannotAfford) -> str:
    return _(
        "That move takes another {stake}, and you have {funds}.",
        stake=dollars(refusal.stake),
        funds=dollars(refusal.funds),
    )
