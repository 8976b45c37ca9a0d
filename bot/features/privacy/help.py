"""The page of /help on a player's history, the shuffle and their data."""

from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from core.translation import _


class DataHelp(HelpPage):
    name = "data"
    order = 90

    def title(self) -> str:
        return _("History, fairness and privacy")

    def summary(self) -> str:
        return _("Past games, checking a shuffle, and your data")

    def text(self, features: Features) -> str:
        return lines(
            _("`/history` lists your finished games and every change to your bankroll."),
            "",
            _(
                "`/fairness` shows the fingerprint of your next shuffle before you bet. "
                "Afterwards, **Check the shuffle** shows its secret and the whole deck."
            ),
            "",
            _(
                "`/privacy` says what is stored about you. You can export it, hide from the global "
                "boards, or delete it all."
            ),
            "",
            _("Only you see these replies."),
        )
