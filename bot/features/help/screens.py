"""A short welcome, which leads to a page for each game and topic."""

from bot.features.help import actions
from bot.framework.help import HelpPage, help_pages
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, Button, Menu, Option, Row, Screen
from bot.framework.translation import _


def help_screen() -> Screen:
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
    return Screen(text, [buttons, [_menu()]], title=_("Welcome to Twenty-One"))


def page_screen(page: HelpPage) -> Screen:
    """Private, so that one reader does not turn the page for everyone."""
    # The menu keeps its row on every page, or the demo would go on showing an earlier choice.
    rows: list[Row] = [[_menu(page)], page.buttons()]
    return Screen(page.text(), rows, is_private=True, title=page.title())


def _menu(current: HelpPage | None = None) -> Menu:
    options = [
        Option(page.title(), actions.ShowHelp(name), page.summary(), page is current)
        for name, page in help_pages().items()
    ]
    return Menu(_("Rules and help…"), options)
