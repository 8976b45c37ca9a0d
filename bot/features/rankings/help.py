"""The help page on leaderboards."""

from bot.framework.help import HelpPage
from bot.framework.leaderboards import leaderboard_presenters
from bot.framework.markup import lines
from bot.framework.translation import _


class LeaderboardsHelp(HelpPage):
    name = "leaderboards"
    order = 75

    def title(self) -> str:
        return _("Leaderboards")

    def summary(self) -> str:
        return _("Who is ahead, and your own record")

    def text(self) -> str:
        return lines(
            _("`/leaderboard` ranks this server, or everyone, by:"),
            *(
                f"- **{each.title()}** · {each.caption()}"
                for each in leaderboard_presenters().values()
            ),
            "",
            _("`/profile` shows anyone's record, and `/history` your own games."),
        )
