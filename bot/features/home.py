"""/play: what is waiting, one next goal, and the way to everything else."""

from dataclasses import replace
from math import inf

from discord import app_commands

from bot.framework.actions import GoHome
from bot.framework.features import Feature, FeatureCog
from bot.framework.markup import lines, small
from bot.framework.offers import Offer
from bot.framework.responder import Responder
from bot.framework.router import Interaction, on_press
from bot.framework.screen import BLUE, GREY, Button, Item, Menu, Row, Screen, Tone
from core.play.home import look_around
from core.translation import N_, _, ngettext

WAITING_SHOWN = 6  # A message holds 40 components, and each of these takes three.


def home(name: str, offers: list[Offer]) -> Screen:
    waiting = _waiting(offers)
    goal = next((each.goal for each in offers if each.goal), None)
    first = next((each.button for each in (*waiting, goal) if each and each.button), None)

    def styled(button: Button) -> Button:
        return replace(button, style=BLUE if first and button.action == first.action else GREY)

    games = [styled(button) for each in offers for button in each.games]
    elsewhere = {button.action for button in (*games, *(each.button for each in waiting)) if button}
    if goal and goal.button and goal.button.action in elsewhere:  # An id can be used only once.
        goal = Item(goal.text)
    text = lines(
        " · ".join(fact for each in offers for fact in each.facts),
        *(line for each in offers for line in each.news),
        *(["", _("**Waiting for you**")] if waiting else []),
    )
    items = [
        Item(each.text, each.button and styled(each.button)) for each in (*waiting, goal) if each
    ]
    settings = [button for each in offers for button in each.settings]
    return _screen(name, text, items, [games, [_menu(offers)], settings])


def welcome(name: str, offers: list[Offer]) -> Screen:
    """For someone who has never played. They may have been challenged, though."""
    start = next(each.welcome for each in offers if each.welcome)
    assert start.button
    rows: list[Row] = [[replace(start.button, style=BLUE)], [_menu(offers)]]
    return _screen(name, start.text, _waiting(offers), rows)


def _waiting(offers: list[Offer]) -> list[Item]:
    found = [line for each in offers for line in each.waiting]
    found.sort(key=lambda line: (line.urgency, line.due_at or inf))
    items = [Item(line.text, line.button) for line in found[:WAITING_SHOWN]]
    if rest := len(found[WAITING_SHOWN:]):
        more = ngettext("…and {count} more after these", "…and {count} more after these", rest)
        items.append(Item(lines(small(more))))
    return items


def _menu(offers: list[Offer]) -> Menu:
    return Menu(_("More…"), [option for each in offers for option in each.menu])


def _screen(name: str, text: str, items: list[Item], rows: list[Row]) -> Screen:
    title = f"{name} · Twenty-One"
    return Screen(text, rows, is_private=True, title=title, tone=Tone.OPEN, items=items)


class HomeCog(FeatureCog):
    @app_commands.command(description=N_("Start here: your games, what is waiting, and all else"))
    async def play(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._show, is_private=True)

    @on_press
    async def go_home(self, responder: Responder, action: GoHome) -> None:
        await self._show(responder, as_new=action.as_new)

    async def _show(self, responder: Responder, *, as_new: bool = False) -> None:
        caller, parts = responder.caller, self.features.home
        has_played, found = await look_around(self.app, caller, [each.look for each in parts])
        offers = [each.offer(caller, own) for each, own in zip(parts, found, strict=True)]
        screen = (home if has_played else welcome)(responder.name, offers)
        if await responder.reply(replace(screen, is_new=as_new)):
            for each, own in zip(parts, found, strict=True):
                await each.on_shown(self.app, caller, own)


FEATURE = Feature(HomeCog)
