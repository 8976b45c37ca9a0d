"""What a feature brings to the bot, and the check at start-up that nothing is missing."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar, TypeVar

from discord.ext import commands

from bot.framework.actions import pressable_actions
from bot.framework.offers import HomePresenter
from bot.framework.presenters import (
    DrillPresenter,
    LeaderboardPresenter,
    ModePresenter,
    Ordered,
    ProfilePresenter,
    ReviewPresenter,
)
from bot.framework.responder import Responder
from bot.framework.router import Answer, Router
from bot.framework.screen import Button
from bot.settings import Settings
from core.errors import SetupError
from core.play.features import all_modes, all_topics, coached_modes, repeated
from core.rankings.leaderboards import all_leaderboards
from core.runtime.app import App
from core.runtime.scheduler import Scheduler

T = TypeVar("T", bound=Ordered)


@dataclass(frozen=True)
class Feature:
    cog: Callable[[FeatureBot], FeatureCog] | None = None
    home: Sequence[HomePresenter[Any]] = ()
    help: Sequence[HelpPage] = ()
    modes: Sequence[ModePresenter[Any]] = ()
    reviews: Sequence[ReviewPresenter[Any, Any, Any]] = ()
    drills: Sequence[DrillPresenter[Any]] = ()
    leaderboards: Sequence[LeaderboardPresenter] = ()
    profile: Sequence[ProfilePresenter[Any]] = ()


class Features:
    """The parts of all the features, by their stored names and in the order that menus use."""

    def __init__(self, listed: Sequence[Feature]) -> None:
        self.listed = listed
        self.cogs = [each.cog for each in listed if each.cog]
        self.modes = {part.mode.kind: part for each in listed for part in each.modes}
        self.reviews = {part.mode.kind: part for each in listed for part in each.reviews}
        self.help = {part.name: part for part in _in_order(each.help for each in listed)}
        self.drills = {part.topic.name: part for part in _in_order(each.drills for each in listed)}
        boards = _in_order(each.leaderboards for each in listed)
        self.leaderboards = {part.name: part for part in boards}
        self.home = _in_order(each.home for each in listed)
        self.profile = _in_order(each.profile for each in listed)

    def check(self, app: App, router: Router) -> None:
        """Raise SetupError, listing everything that is missing. Call it after making the cogs."""
        if problems := list(self._problems(app, router)):
            raise SetupError("\n".join(["The bot's features are incomplete.", *problems]))

    def _problems(self, app: App, router: Router) -> Iterator[str]:
        for what, field, in_core, presented in (
            ("mode", "modes", {mode.kind for mode in all_modes(app)}, self.modes),
            ("coached mode", "reviews", coached_modes(app).keys(), self.reviews),
            ("topic", "drills", all_topics(app).keys(), self.drills),
            ("leaderboard", "leaderboards", all_leaderboards(app).keys(), self.leaderboards),
        ):
            for name in sorted(in_core - presented.keys()):
                yield f"The {what} {name!r} is in no `{field}` of bot/feature_list.py."
            for name in sorted(presented.keys() - in_core):
                yield f"The {what} {name!r} is in no feature of core/feature_list.py."
        yield from repeated("help pages", (page.name for each in self.listed for page in each.help))
        for action in pressable_actions():
            if action not in router.handlers:
                yield f"No cog handles the button {action.code!r} ({action.__name__})."


class HelpPage(Ordered):
    replaces: Sequence[str] = ()  # pages that old menus still name

    @property
    @abstractmethod
    def name(self) -> str:
        """Part of a button id, so it never changes."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def summary(self) -> str:
        """A few words for the menu."""

    @abstractmethod
    def text(self, features: Features) -> str: ...

    def buttons(self, features: Features) -> list[Button]:
        """Anyone may press these."""
        return []


class FeatureBot(commands.AutoShardedBot):
    """The parts of the bot that a cog may use. `bot.client` has the real class."""

    app: App
    settings: Settings
    features: Features
    router: Router
    scheduler: Scheduler


class FeatureCog(commands.Cog):
    """A cog whose `on_press` methods receive the presses of their actions."""

    is_solo_game: ClassVar[bool] = False  # If so, it answers privately outside the card room.

    def __init__(self, bot: FeatureBot) -> None:
        self.bot = bot
        self.app = bot.app
        self.features = bot.features
        self.answer = partial(bot.router.answer, is_solo_game=self.is_solo_game)
        for name, member in vars(type(self)).items():
            if actions := getattr(member, "handles", ()):
                self.route(getattr(self, name), *actions)

    def route(self, handler: Callable[[Responder, Any], Awaitable[Answer]], *actions: type) -> None:
        for action in actions:
            if self.bot.router.handlers.setdefault(action, handler) is not handler:
                raise SetupError(f"The button {action.__name__} has two handlers.")
            if self.is_solo_game:
                self.bot.router.solo_game_actions.add(action)

    async def install(self) -> None:
        """Put its commands in the bot's tree."""
        await self.bot.add_cog(self)

    async def start_up(self) -> None:
        """Add any jobs to the scheduler. Called once Discord has accepted the commands."""


def _in_order(groups: Iterable[Sequence[T]]) -> list[T]:
    return sorted((part for group in groups for part in group), key=attrgetter("order"))
