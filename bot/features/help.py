"""/help: a short welcome that leads to a page for each topic, and the buttons that start a game."""

from discord import app_commands

from bot.framework import notices
from bot.framework.actions import Action
from bot.framework.features import Feature, FeatureCog, Features, HelpPage
from bot.framework.markup import lines, small
from bot.framework.offers import HomePresenter, Offer
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import BLUE, Button, Menu, Option, Row, Screen
from core.play.home import has_played
from core.runtime.app import Caller
from core.translation import N_, _


class Start(Action, code="start"):
    """Starts a game for whoever presses it."""

    kind: str


class ShowHelp(Action, code="help"):
    page: str


def help_screen(features: Features) -> Screen:
    text = lines(
        _("Beat the dealer without going over 21. The dealer plays first, with one card hidden."),
        "",
        _("**New here? Press Play 21.** It is play money, and Hint shows you the best move."),
        small(_("There are more games, and the rules of each, in the menu below.")),
    )
    buttons = [
        Button(_("Play 21"), Start("21"), BLUE),
        Button(_("Play Solitaire"), Start("solitaire")),
        Button(_("Daily deal"), Start("daily")),
    ]
    return Screen(text, [buttons, [_menu(features)]], title=_("Welcome to Twenty-One"))


def page_screen(features: Features, page: HelpPage) -> Screen:
    """Private, so that one reader does not turn the page for everyone."""
    # The menu keeps its row on every page, or the demo would go on showing an earlier choice.
    rows: list[Row] = [[_menu(features, page)], page.buttons(features)]
    return Screen(page.text(features), rows, is_private=True, title=page.title())


def _menu(features: Features, current: HelpPage | None = None) -> Menu:
    options = [
        Option(page.title(), ShowHelp(name), page.summary(), page is current)
        for name, page in features.help.items()
    ]
    return Menu(_("Rules and help…"), options)


class HelpHome(HomePresenter[bool]):
    order = 80
    look = staticmethod(has_played)

    def offer(self, caller: Caller, found: bool) -> Offer:
        return Offer(menu=[Option(_("Help"), ShowHelp("21"))])


class HelpCog(FeatureCog):
    @app_commands.command(description=N_("Start here: how to play, and what else there is"))
    async def help(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._help)

    @on_press
    async def start(self, responder: Responder, action: Start) -> Answer:
        if action.kind not in self.features.modes:
            return notices.unknown()
        await responder.find_card_room(self.bot.router.card_rooms, is_solo_game=True)
        screen = await self.features.modes[action.kind].start(self.app, responder.caller)
        return screen.as_new_message()

    @on_press
    async def show_page(self, responder: Responder, action: ShowHelp) -> Answer:
        page = self.features.help.get(action.page)
        return page_screen(self.features, page) if page else notices.unknown()

    async def _help(self, responder: Responder) -> Answer:
        return help_screen(self.features)


FEATURE = Feature(HelpCog, home=[HelpHome()])
