"""The help page for a server's managers."""

from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from core.translation import _


class ServerHelp(HelpPage):
    name = "server"
    order = 80

    def title(self) -> str:
        return _("Running a server")

    def summary(self) -> str:
        return _("Your own economy, seasons and bans")

    def text(self, features: Features) -> str:
        return lines(
            _("`/server` is for members with Manage Server. Its replies are private."),
            _("- `/server show` lists the settings and the latest admin actions."),
            _(
                "- `/server economy` gives this server its own bankrolls, with its own start, "
                "table limit, rounds a day and seasons. Switching back and forth loses nothing."
            ),
            _(
                "- `/server reset` ends the season now. Its leaders are kept, under the bankroll "
                "leaderboard, and bankrolls return to the start."
            ),
            _("- `/server adjust` adds to a member's bankroll here, or takes from it."),
            _("- `/server ban` keeps a member from playing here. `/server unban` lifts that."),
        )
