"""The page of /help about hints and reviews."""

from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from core.translation import _


class CoachingHelp(HelpPage):
    name = "reviews"
    order = 55

    def title(self) -> str:
        return _("Hints and reviews")

    def summary(self) -> str:
        return _("See the best move, and tell luck from mistakes")

    def text(self, features: Features) -> str:
        return lines(
            _("**Hint** marks the best move with ★. The coach sees only what you can see."),
            _("- In the Game of 21, a hinted move on 12 to 18 is a miss on the skill leaderboard."),
            _("- A Solitaire game with a hint stays off its leaderboard."),
            _("- The daily deal, duels and tables have no hints."),
            "",
            _("**Review** splits a finished game's result into luck and mistakes."),
            _("- **Next** and **Previous** show each mistake, the best move, and why."),
            _("- A mistake's cost is an average over all the cards that could have come."),
            _("- Only you see a review. Find older games in `/history`."),
        )
