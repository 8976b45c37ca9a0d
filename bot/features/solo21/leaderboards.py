"""The longest winning streaks, and the most accurate players."""

from bot.framework import markup
from bot.framework.presenters import LeaderboardPresenter
from core.coaching.accuracy import GRADES_KEPT, GRADES_NEEDED
from core.translation import N_, _, ngettext


class StreakLeaderboard(LeaderboardPresenter):
    name = N_("streak")
    order = 20

    def title(self) -> str:
        return _("Streak")

    def caption(self) -> str:
        return _("Longest run of wins in 21")

    def how_to_join(self) -> str:
        return _("Win a round of /21 to get on this board.")

    def format_value(self, value: int) -> str:
        return ngettext("{count} win", "{count} wins", value)


class SkillLeaderboard(LeaderboardPresenter):
    name = N_("skill")
    order = 40

    def title(self) -> str:
        return _("Skill")

    def caption(self) -> str:
        return _("Best moves in the last {count} decisions on 12 to 18", count=GRADES_KEPT)

    def how_to_join(self) -> str:
        return _(
            "Make {count} decisions on 12 to 18 in /21 to get on this board.", count=GRADES_NEEDED
        )

    def format_value(self, value: int) -> str:
        return markup.percent(value)
