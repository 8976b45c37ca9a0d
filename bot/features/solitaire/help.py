"""The rules of Solitaire, for /help and the Rules button."""

from bot.features.help.actions import Start
from bot.features.solitaire.screens import GOOD_SCORE
from bot.framework.features import Features, HelpPage
from bot.framework.markup import figures, lines
from bot.framework.screen import BLUE, Button
from core.translation import _


class SolitaireHelp(HelpPage):
    name = "solitaire"
    order = 30

    def title(self) -> str:
        return _("Solitaire")

    def summary(self) -> str:
        return _("Place cards to make 21 in every row and column")

    def text(self, features: Features) -> str:
        points = [
            (_("21 in two cards"), "10"),
            ("21", "7"),
            ("20", "5"),
            ("19", "4"),
            ("18", "3"),
            ("17", "2"),
            (_("16 or less"), "1"),
            (_("Over 21 (bust)"), "0"),
        ]
        return lines(
            _("In `/solitaire` you place cards one at a time, to make 21 in each row and column."),
            _("- Press a slot's number to put the card there. It cannot be moved again."),
            _("- J, Q and K count 10. An ace counts 11 if it fits, or else 1."),
            _("- Each row's total stands beside it, and each column's under it."),
            _("- The red slots, 17 to 20, are discards. They score nothing."),
            "",
            _("When slots 1 to 16 are full, each of the four rows and five columns scores:"),
            figures(points),
            _(
                "Aim for {goal} points. Only the two short columns can make 21 in two cards, "
                "so keep them for an ace and a ten.",
                goal=GOOD_SCORE,
            ),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(_("Play Solitaire"), Start("solitaire"), BLUE)]
