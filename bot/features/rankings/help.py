"""The help page on leaderboards."""

from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from core.translation import _


class LeaderboardsHelp(HelpPage):
    name = "leaderboards"
    order = 75

    def title(self) -> str:
        return _("Leaderboards")

    def summary(self) -> str:
        return _("Who is ahead, and your own record")

    def text(self, features: Features) -> str:
        return lines(
            _("`/leaderboard` ranks this server, or everyone, by:"),
            *(
                f"- **{each.title()}** · {each.caption()}"
                for each in features.leaderboards.values()
            ),
            "",
            _("`/profile` shows anyone's record, and `/history` your own games."),
        )
