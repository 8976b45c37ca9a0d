"""The help page on tables."""

from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from core.translation import _


class TablesHelp(HelpPage):
    name = "tables"
    order = 50

    def title(self) -> str:
        return _("Tables")

    def summary(self) -> str:
        return _("The Game of 21 for up to seven")

    def text(self, features: Features) -> str:
        return lines(
            _("`/table` seats up to seven players against one dealer, in one message."),
            _("- **Join** with your own wager. **Leave** gives it back, until the deal."),
            _("- The host presses **Deal**, or the table deals itself after a minute."),
            _("- Everyone plays at once. A hand that is idle for a minute holds."),
            _(
                "- **Play again** seats you at your last wager. Once everyone is back, "
                "the next deal comes in five seconds."
            ),
            "",
            _(
                "Your minute starts only once your hand is shown. If the bot cannot show it "
                "for 15 minutes, every wager is returned."
            ),
        )
