"""The daily deal's page of /help."""

from bot.features.help.actions import Start
from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from bot.framework.screen import BLUE, Button
from core.translation import _


class DailyHelp(HelpPage):
    name = "daily"
    order = 35

    def title(self) -> str:
        return _("Daily deal")

    def summary(self) -> str:
        return _("One Solitaire deal a day, the same for everyone")

    def text(self, features: Features) -> str:
        return lines(
            _("`/daily` is Solitaire on the same cards for everyone. Only you see your board."),
            _("- You have one attempt, with no hints. Giving up uses it."),
            _("- A new deal opens at midnight UTC. An open game has one more hour."),
            _("- Your streak counts the days in a row on which you finished."),
            _("- **Share** posts your score, once in each server, and gives no card away."),
            _("- **Leaderboard** shows the day's scores, and par: what the coach scores."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(_("Play today's deal"), Start("daily"), BLUE)]
