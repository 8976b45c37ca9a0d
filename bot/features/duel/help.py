"""The help page on duels."""

from bot.features.duel.actions import ListDuels
from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from bot.framework.screen import Button
from core.translation import _


class DuelHelp(HelpPage):
    name = "duel"
    order = 52

    def title(self) -> str:
        return _("Duels")

    def summary(self) -> str:
        return _("Solitaire against a friend, on the same cards")

    def text(self, features: Features) -> str:
        return lines(
            _("`/duel` challenges someone, or anyone, to Solitaire on the same cards."),
            _("- A challenge waits a day. Once it is accepted, you each have a day to play."),
            _("- Boards are private, with no hints, until both of you are done."),
            _("- The higher score wins. Giving up or running out of time loses."),
            _("- If neither of you finishes, the duel is void."),
            _("- There is no money, only a rating that starts at 1500."),
            _("- A pair's first three duels of a day are rated. You can have five open."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(_("My duels"), ListDuels())]
