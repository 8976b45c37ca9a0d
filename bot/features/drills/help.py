"""The help page on drills."""

from bot.features.drills.actions import NextDrill
from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from bot.framework.screen import Button
from core.translation import _


class DrillsHelp(HelpPage):
    name = "drills"
    order = 57

    def title(self) -> str:
        return _("Drills")

    def summary(self) -> str:
        return _("Practise until your mistakes are gone")

    def text(self, features: Features) -> str:
        return lines(
            _("`/drill` shows one position. Pick a move, and the coach explains the best one."),
            _("- Your own mistakes from finished games come first."),
            _("- Each returns the next day, until you have got it right on two days."),
            _("- Then come new positions, where a common habit is wrong."),
            "",
            _("Only you see a drill. It moves no money and no leaderboard."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(game.title(), NextDrill(topic)) for topic, game in features.drills.items()]
