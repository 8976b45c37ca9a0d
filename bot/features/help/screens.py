"""A short welcome, which leads to a page for each game and topic."""

from bot.features.help import actions
from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, Button, Menu, Option, Row, Screen
from core.translation import _


def help_screen(
    features: Features,
) -> Screen:
    text = lines(
        _("Beat the dealer without going over 21. The dealer plays first, with one card hidden."),
        "",
        _("**New here? Press Play 21.** It is play money, and Hint shows you the best move."),
        small(_("There are more games, and the rules of each, in the menu below.")),
    )
    buttons = [
        Button(_("Play 21"), actions.Start("21"), BLUE),
        Button(_("Play Solitaire"), actions.Start("solitaire")),
        Button(_("Daily deal"), actions.Start("daily")),
    ]
    return Screen(text, [buttons, [_menu(features)]], title=_("Welcome to Twenty-One"))


def page_screen(features: Features, page: HelpPage) -> Screen:
    """Private, so that one reader does not turn the page for everyone."""
    # The menu keeps its row on every page, or the demo would go on showing an earlier choice.
    rows: list[Row] = [[_menu(features, page)], page.buttons(features)]
    return Screen(page.text(features), rows, is_private=True, title=page.title())


def _menu(features: Features, current: HelpPage | None = None) -> Menu:
    options = [
        Option(page.title(), actions.ShowHelp(name), page.summary(), page is current)
        for name, page in features.help.items()
    ]
    return Menu(_("Rules and help…"), options)
