"""The page of /help about the card room."""

from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from core.translation import _


class CardRoomHelp(HelpPage):
    name = "card_room"
    order = 85

    def title(self) -> str:
        return _("Card room and league")

    def summary(self) -> str:
        return _("Daily results, the weekly league and its prize")

    def text(self, features: Features) -> str:
        return lines(
            _(
                "The weekly league adds up your best five `/daily` scores from Monday to Sunday, "
                "UTC. See it on the weekly `/leaderboard`."
            ),
            "",
            _("Members with Manage Server can set up the rest:"),
            _(
                "- `/server channel` picks the card room. Results are posted there, and tables "
                "and duels are played there. In other channels, games are private."
            ),
            _("- `/server prize` picks a role that moves to the league's winners each Monday."),
            _("- `/server language` picks the language of shared messages."),
        )
