"""The help page on the Game of 21."""

from bot.features.help.actions import Start
from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, Button
from core.translation import _


class GameOf21Help(HelpPage):
    name = "21"
    order = 10

    def title(self) -> str:
        return _("Game of 21")

    def summary(self) -> str:
        return _("The bot's own game: the dealer plays first")

    def text(self, features: Features) -> str:
        return lines(
            _("`/21`: get closer to 21 than the dealer, without going over."),
            _("- J, Q and K count 10. An ace counts 11, or 1 if 11 would bust you."),
            _(
                "- **The dealer plays first**, with one card hidden (`??`). It takes cards until "
                "it has 15 or more, counting every ace as 11."
            ),
            _("- Then you **Hit** for another card, or **Hold** to see who has won."),
            _("- Over 21 is bust, and loses even if the dealer is bust too."),
            _("- A win pays 1.5 times your wager. A tie returns it."),
            "",
            _(
                "The skill is to work out the hidden card from where the dealer stopped. "
                "**Hint** shows how, and **Review** goes over a finished round."
            ),
            small(_("For the casino game, with Double and Split, use `/blackjack`.")),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(_("Play 21"), Start("21"), BLUE)]
