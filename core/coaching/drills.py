"""Practice on one position at a time: a player's own mistakes first, and then new ones."""

import secrets
from dataclasses import dataclass
from typing import Any

from core.coaching.mistakes import DAYS_TO_LEARN, keep, mistakes_of, thousandths
from core.coaching.refusals import NoSuchDrill
from core.coaching.schema import Mistake
from core.modes.contract import Judged, Topic
from core.modes.features import all_topics, mode_named
from core.runtime.app import App, Caller
from core.runtime.use_cases import batched_write, read
from core.storage.transactions import BatchWriter, Reader


@dataclass(frozen=True, slots=True)
class Drill:
    topic: str
    position: str
    day: int  # on which it was asked
    due: int = 0  # how many of the player's mistakes are due, with this one; 0 for a new position


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Judged
    days_left: int | None  # on which it must yet be got right; None if it is not kept


async def ask(app: App, caller: Caller, topic_name: str) -> Drill:
    topic = _topic(app, topic_name)
    today, due = await _due(app, caller, topic)
    if due:
        return Drill(topic.name, due[0].position, today, len(due))
    with app.worker.backlog.admit(caller.id):
        position = await app.worker.quick(topic.new_position, secrets.randbits(64))
    return Drill(topic.name, position, today)


async def answer(app: App, caller: Caller, drill: Drill, move: str) -> Answer:
    topic = _topic(app, drill.topic)
    try:
        is_legal = move in topic.moves(drill.position)
    except ValueError:
        is_legal = False
    if not is_legal:
        raise NoSuchDrill
    with app.worker.backlog.admit(caller.id):
        verdict = await app.worker.quick(topic.judge, drill.position, move)
    return Answer(verdict, await _record(app, caller, drill, move, verdict))


def _topic(app: App, name: str) -> Topic[Any]:
    if name not in all_topics(app):
        raise NoSuchDrill
    return all_topics(app)[name]


@read
def _due(tx: Reader, caller: Caller, topic: Topic[Any]) -> tuple[int, list[Mistake]]:
    """Today, and its mistakes: those that have come back, and then the costliest."""
    due = [each for each in mistakes_of(tx, caller.id, topic.name) if _is_due(each, tx.today)]
    ids = {each.game_id for each in due if each.game_id}
    games = tx.games(ids).values()
    revealed = {game.id for game in games if mode_named(tx, game.kind).is_revealed(tx, game)}
    due = [each for each in due if not each.game_id or each.game_id in revealed]
    return tx.today, sorted(due, key=lambda each: (each.drilled_day is None, -each.cost))


def _is_due(mistake: Mistake, day: int) -> bool:
    return mistake.days_right < DAYS_TO_LEARN and (mistake.drilled_day or 0) < day


@batched_write
def _record(
    tx: BatchWriter, caller: Caller, drill: Drill, move: str, verdict: Judged
) -> int | None:
    """Only the first answer since the day of asking counts, so a second press changes nothing."""
    if not tx.account(caller.id):
        return None
    kept = mistakes_of(tx, caller.id, drill.topic)
    mistake = next((each for each in kept if each.position == drill.position), None)
    if not mistake:
        if not verdict.is_mistake:
            return None
        cost = thousandths(verdict.cost)
        mistake = Mistake(
            caller.id, drill.topic, drill.position, move, cost, tx.now, None, drilled_day=tx.today
        )
        keep(tx, mistake)
    elif _is_due(mistake, drill.day):
        mistake.days_right += not verdict.is_mistake
        mistake.drilled_day = tx.today
    return DAYS_TO_LEARN - mistake.days_right
