"""What a feature brings to `core`, and how shared code finds it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa

from core.errors import SetupError
from core.play.milestones import Track
from core.play.modes import Coached, Mode, Staked, Timed, Topic
from core.players.accounts import has_played
from core.rankings.leaderboards import Leaderboard
from core.registry import Registry
from core.runtime.app import App, Caller, Progress, read, write
from core.runtime.findings import Report
from core.runtime.timers import Handler
from core.storage.rows import Game, Json
from core.storage.schema import SHARED_TABLES, all_tables, players
from core.storage.transactions import BatchWriter, Reader, Writer

Check: TypeAlias = Callable[[Reader, Report, Progress], None]
Found = TypeVar("Found")
Look: TypeAlias = Callable[[Reader, Caller], Found]  # what a feature looks up for the home screen


class UnknownMode(LookupError):
    """A stored game is of a kind that this release does not have."""


@dataclass(frozen=True)
class Feature:
    name: str
    modes: Sequence[Mode[Any]] = ()
    tables: Sequence[sa.Table] = ()
    leaderboards: Sequence[Leaderboard] = ()
    tracks: Sequence[Track] = ()  # of milestones
    timers: Mapping[str, Handler] = field(default_factory=dict)
    # Background work that has no timer row. A transaction asks for it with `tx.wake(name, at)`.
    jobs: Mapping[str, Callable[[App], Awaitable[None]]] = field(default_factory=dict)
    # Called for every game that ends, of any mode, in the transaction that ends it.
    on_game_end: Callable[[BatchWriter, Game], None] | None = None
    # What its tables hold about a player, as fields of their export.
    export: Callable[[Reader, int], Json] | None = None
    # Deletes what foreign keys will not. True if it had stored the id of someone with no account.
    forget: Callable[[Writer, int], bool] | None = None
    # Calls off something that spans games, given its id or a game's. False if it has none open.
    void: Callable[[Writer, int], bool] | None = None
    audits: Sequence[Check] = ()

    def timer_handlers(self) -> list[tuple[str, Handler]]:
        timed = (mode for mode in self.modes if isinstance(mode, Timed))
        deadlines = ((mode.deadline_timer, write(mode.pass_deadline)) for mode in timed)
        return [*self.timers.items(), *deadlines]


def registry_of(features: Sequence[Feature]) -> Registry:
    """Raises SetupError, naming all that is missing or listed twice."""
    if problems := list(_problems(features)):
        raise SetupError("\n".join(["The features in core are incomplete.", *problems]))
    parts = (part for each in features for part in (*each.leaderboards, *each.tracks))
    return Registry([*features, *parts])


def all_features(source: App | Reader) -> list[Feature]:
    return source.registry.all(Feature)


def all_modes(source: App | Reader) -> list[Mode[Any]]:
    return [mode for feature in all_features(source) for mode in feature.modes]


def mode_named(source: App | Reader, kind: str) -> Mode[Any]:
    for mode in all_modes(source):
        if mode.kind == kind:
            return mode
    raise UnknownMode(f"There is no kind of game called {kind!r}.")


def coached_modes(source: App | Reader) -> dict[str, Coached[Any, Any, Any]]:
    """By kind."""
    return {mode.kind: mode for mode in all_modes(source) if isinstance(mode, Coached)}


def all_topics(source: App | Reader) -> dict[str, Topic[Any]]:
    return {mode.topic.name: mode.topic for mode in coached_modes(source).values()}


def kinds_in(source: App | Reader, topic: Topic[Any]) -> list[str]:
    return [kind for kind, mode in coached_modes(source).items() if mode.topic is topic]


def timer_handlers(app: App) -> dict[str, Handler]:
    return dict(each for feature in all_features(app) for each in feature.timer_handlers())


@read
def look_around(tx: Reader, caller: Caller, looks: Sequence[Look[Any]]) -> tuple[bool, list[Any]]:
    """Whether the caller has played, and what each look found, all in one snapshot."""
    return has_played(tx, caller.id), [look(tx, caller) for look in looks]


def repeated(what: str, names: Iterable[str]) -> Iterator[str]:
    """A problem for each name that is used more than once."""
    return (f"There are two {what} called {name!r}." for name, n in Counter(names).items() if n > 1)


def _problems(features: Sequence[Feature]) -> Iterator[str]:
    modes = [mode for each in features for mode in each.modes]
    topics = {mode.topic for mode in modes if isinstance(mode, Coached)}
    timers = [name for each in features for name, _ in each.timer_handlers()]
    yield from repeated("modes", (mode.kind for mode in modes))
    # A solo round finds its predecessor on its scorecard, so only a shared game may borrow one.
    solo_rounds = [mode for mode in modes if isinstance(mode, Staked) and mode.is_solo]
    yield from repeated("scorecards", (mode.scorecard for mode in solo_rounds))
    yield from repeated("topics", (topic.name for topic in topics))
    yield from repeated("leaderboards", (b.name for each in features for b in each.leaderboards))
    yield from repeated("tracks", (track.name for each in features for track in each.tracks))
    yield from repeated("timers or jobs", [*timers, *(j for each in features for j in each.jobs)])
    owned = {*SHARED_TABLES, *(table for each in features for table in each.tables)}
    for table in all_tables():
        if table not in owned:
            yield f"The table {table.name} is in no feature's `tables`."
    for feature in features:
        for table in feature.tables:
            is_linked = any(link.references(players) for link in table.foreign_keys)
            if (is_linked or "user_id" in table.c) and not feature.export:
                yield f"The table {table.name} holds players, so {feature.name} needs an `export`."
            if "user_id" in table.c and not is_linked and not feature.forget:
                yield f"The table {table.name} outlasts players: {feature.name} needs a `forget`."
