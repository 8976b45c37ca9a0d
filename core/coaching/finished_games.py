"""A finished game as grading sees it: the player's choices, and what each one cost."""

import logging
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import sqlalchemy as sa

from core.coaching.costing import CostRequest, cost_some
from core.coaching.mistakes import thousandths
from core.coaching.schema import Mistake, Ungradable, ungradable
from core.modes.contract import Choice, Topic
from core.modes.features import all_topics, coached_modes, kinds_in
from core.runtime.app import App
from core.storage.rows import Query, State, game_from
from core.storage.schema import games, seats
from core.storage.transactions import BatchWriter, Reader

log = logging.getLogger(__name__)


@dataclass
class FinishedGame:
    user_id: int
    game_id: int
    ended_at: int
    topic: str = ""
    choices: Sequence[Choice] = ()
    costs: list[float] = field(default_factory=list)  # one for each choice, after `add_costs`
    fault: str | None = None  # the traceback, if it cannot be graded

    @property
    def grades(self) -> str:
        costed = zip(self.choices, self.costs, strict=False)
        return "".join(grade(choice, cost) for choice, cost in costed if choice.is_counted)

    def mistakes(self) -> Iterator[Mistake]:
        for choice, cost in zip(self.choices, self.costs, strict=False):
            if cost:
                made = choice.position, choice.move, thousandths(cost), self.ended_at
                yield Mistake(self.user_id, self.topic, *made, self.game_id)


def grade(choice: Choice, cost: float) -> str:
    return "0" if cost or choice.is_hinted else "1"


def graded_games(tx: Reader, user_id: int, topic: Topic[Any]) -> Query:
    """The games that a player's grades come from, newest first."""
    return (
        sa.select(games, seats)
        .join_from(seats, games)
        .where(seats.c.user_id == user_id, seats.c.number.is_not(None), ~seats.c.ungraded)
        .where(games.c.kind.in_(kinds_in(tx, topic)), games.c.state == State.FINISHED)
        .where(~sa.exists().where(ungradable.c.game_id == games.c.id))
        .order_by(seats.c.number.desc())
    )


def finished_game_from(tx: Reader, row: sa.Row[*tuple[Any, ...]]) -> FinishedGame:
    """For a row of `games` joined to `seats`, however damaged."""
    game = FinishedGame(row.user_id or 0, row.game_id, row.ended_at or 0)
    try:
        mode = coached_modes(tx)[row.kind]
        game.topic = mode.topic.name
        game.choices = mode.choices(game_from(row))
    except Exception:
        game.fault = traceback.format_exc()
    return game


async def add_costs(app: App, batch: Sequence[FinishedGame]) -> None:
    """Fill in the costs, in as many short jobs as it takes."""
    topics = all_topics(app)
    requests: list[CostRequest] = [
        (topics[game.topic].cost, choice.position, choice.move)
        for game in batch
        for choice in game.choices
    ]
    costs: list[float | str] = []
    while len(costs) < len(requests):
        costs += await app.worker.slow(cost_some, requests[len(costs) :])
    remaining = iter(costs)
    for game in batch:
        own = list(islice(remaining, len(game.choices)))
        game.fault = next((each for each in own if isinstance(each, str)), game.fault)
        game.costs = [] if game.fault else [float(each) for each in own]


def mark_ungradable(tx: BatchWriter, game: FinishedGame) -> None:
    log.error("Game %d cannot be graded, and is set aside.\n%s", game.game_id, game.fault)
    tx.add(Ungradable(game.game_id))
