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
from bot.framework.screen import BLUE, GREY, Button, Menu, Row, Screen, Tone
from core.play.features import look_around
from core.translation import N_, _, ngettext

WAITING_SHOWN = 5  # one row of buttons


def home(name: str, offers: list[Offer]) -> Screen:
    listed, onward = _waiting(offers)
    goal = next((each.goal for each in offers if each.goal), None)
    games = [button for each in offers for button in each.games]
    settings = [button for each in offers for button in each.settings]
    pursue = goal.button if goal else None
    # An id can be used only once in a message.
    if pursue and all(pursue.action != button.action for button in (*onward, *games, *settings)):
        settings.insert(0, pursue)
    text = lines(
        " · ".join(fact for each in offers for fact in each.facts),
        *(line for each in offers for line in each.news),
        listed,
        *(["", goal.text] if goal else []),
    )
    first = onward[0] if onward else pursue or games[0]
    return _screen(name, text, first, offers, onward, games, settings)


def welcome(name: str, offers: list[Offer]) -> Screen:
    """For someone who has never played. They may have been challenged, though."""
    start = next(each.welcome for each in offers if each.welcome)
    listed, onward = _waiting(offers)
    return _screen(name, lines(start.text, listed), start.button, offers, [start.button], onward)


def _waiting(offers: list[Offer]) -> tuple[str | None, list[Button]]:
    found = [line for each in offers for line in each.waiting]
    found.sort(key=lambda line: (line.urgency, line.due_at or inf))
    shown, rest = found[:WAITING_SHOWN], len(found[WAITING_SHOWN:])
    more = ngettext("…and {count} more after these", "…and {count} more after these", rest)
    text = lines(
        "",
        _("**Waiting for you**"),
        *(f"- {line.text}" for line in shown),
        small(more) if rest else None,
    )
    return text if shown else None, [line.button for line in shown]


def _screen(
    name: str, text: str, first: Button, offers: list[Offer], *rows: list[Button]
) -> Screen:
    """Only the `first` thing to do is highlighted."""
    styled: list[Row] = [
        [replace(each, style=BLUE if each.action == first.action else GREY) for each in row]
        for row in rows
    ]
    menu = Menu(_("More…"), [option for each in offers for option in each.menu])
    title = _("{name} · Twenty-One", name=name)
    return Screen(text, [*styled, [menu]], is_private=True, title=title, tone=Tone.OPEN)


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
