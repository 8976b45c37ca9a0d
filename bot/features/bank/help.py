"""The help page on money."""

from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines, small
from core.translation import _


class MoneyHelp(HelpPage):
    name = "money"
    order = 70

    def title(self) -> str:
        return _("Money")

    def summary(self) -> str:
        return _("Your bankroll, wagers and rebuys")

    def text(self, features: Features) -> str:
        return lines(
            _("It is play money: it cannot be bought, cashed or given to anyone."),
            _("- You start with $20.00, in one bankroll for every server and DM."),
            _("- Type a wager as `5`, `2.50`, `50c`, `1k`, `25%`, `half` or `all`."),
            _("- One wager is at most the table limit. Above it, `all` means the limit."),
            _("- `/bankroll` shows what you have, and `/history` every change to it."),
            _("- With less than $1.00 left, `/rebuy` starts you again. The next one has a wait."),
            small(
                _(
                    "A server can run its own economy. You then have a separate bankroll there, "
                    "with that server's start, limits and seasons."
                )
            ),
        )
