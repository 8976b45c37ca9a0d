"""Practice on one position at a time: a player's latest mistakes first, and then new ones."""

import secrets
from dataclasses import dataclass
from math import ceil
from typing import Any

import sqlalchemy as sa

from core.coaching.schema import Mistake, TopicGrades, mistakes
from core.days import date_of, iso_time
from core.errors import Refusal
from core.play.features import all_topics, mode_named
from core.play.modes import Judged, Topic
from core.runtime.app import App, Caller, batched_write, read
from core.storage.rows import IDS, Json
from core.storage.transactions import BatchWriter, Reader, Writer
from core.translation import N_

DAYS_TO_LEARN = 2
# Per topic, we keep this many mistakes that are being learned and this many others, so that new
# ones never push out one that is due to come back.
KEPT = 30

_is_being_learned = mistakes.c.drilled_day.is_not(None) & (mistakes.c.days_right < DAYS_TO_LEARN)
_age = sa.func.row_number().over(
    partition_by=(mistakes.c.user_id, mistakes.c.topic, _is_being_learned),
    order_by=(mistakes.c.made_at.desc(), mistakes.c.game_id.desc().nulls_last()),
)
_aged = sa.select(*mistakes.primary_key, _age.label("age")).where(mistakes.c.user_id.in_(IDS))
_old = _aged.subquery().c
_DROP_OLD = mistakes.delete().where(
    sa.tuple_(*mistakes.primary_key).in_(
        sa.select(_old.user_id, _old.topic, _old.position).where(_old.age > KEPT)
    )
)


class NoSuchDrill(Refusal):
    _sentence = N_("That drill is out of date. Start another with /drill.")


@dataclass(frozen=True, slots=True)
class Drill:
    topic: str
    position: str
    day: int  # when it was asked
    due: int = 0  # how many of the player's mistakes are due, with this one; 0 for a new position


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Judged
    days_left: int | None  # how many more days it must be answered correctly; None if not kept


async def ask(app: App, caller: Caller, topic_name: str) -> Drill:
    topic = _topic_named(app, topic_name)
    today, due = await _due_mistakes(app, caller, topic)
    if due:
        return Drill(topic.name, due[0].position, today, len(due))
    with app.worker.backlog.admit(caller.id):
        position = await app.worker.quick(topic.new_position, secrets.randbits(64))
    return Drill(topic.name, position, today)


async def answer(app: App, caller: Caller, drill: Drill, move: str) -> Answer:
    topic = _topic_named(app, drill.topic)
    try:
        is_legal = move in topic.moves(drill.position)
    except ValueError:
        is_legal = False
    if not is_legal:
        raise NoSuchDrill
    with app.worker.backlog.admit(caller.id):
        verdict = await app.worker.quick(topic.judge, drill.position, move)
    return Answer(verdict, await _record_answer(app, caller, drill, move, verdict))


def thousandths(cost: float) -> int:
    return ceil(cost * 1000)


def mistakes_of(tx: Reader, user_id: int, topic: str | None = None) -> list[Mistake]:
    query = sa.select(mistakes).filter_by(user_id=user_id).order_by(*mistakes.primary_key)
    return tx.load(Mistake, query.filter_by(topic=topic) if topic else query)


def keep(tx: BatchWriter, mistake: Mistake) -> None:
    """Store it in place of any on the same position, and drop the player's oldest."""
    tx.put(mistake)
    tx.follow_up(_drop_old, mistake.user_id)


def export(tx: Reader, user_id: int) -> Json:
    return {
        "other_grades": {row.topic: row.grades for row in tx.rows(TopicGrades, user_id)},
        "drills": [_export_mistake(mistake) for mistake in mistakes_of(tx, user_id)],
    }


def _drop_old(tx: Writer, user_ids: list[int]) -> None:
    tx.execute(_DROP_OLD, ids=user_ids)


def _topic_named(app: App, name: str) -> Topic[Any]:
    if name not in all_topics(app):
        raise NoSuchDrill
    return all_topics(app)[name]


@read
def _due_mistakes(tx: Reader, caller: Caller, topic: Topic[Any]) -> tuple[int, list[Mistake]]:
    """Today's number and the mistakes that are due: repeats first, and then the costliest."""
    due = [each for each in mistakes_of(tx, caller.id, topic.name) if _is_due(each, tx.today)]
    ids = {each.game_id for each in due if each.game_id}
    games = tx.games(ids).values()
    revealed = {game.id for game in games if mode_named(tx, game.kind).is_revealed(tx, game)}
    due = [each for each in due if not each.game_id or each.game_id in revealed]
    return tx.today, sorted(due, key=lambda each: (each.drilled_day is None, -each.cost))


def _is_due(mistake: Mistake, day: int) -> bool:
    return mistake.days_right < DAYS_TO_LEARN and (mistake.drilled_day or 0) < day


@batched_write
def _record_answer(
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


def _export_mistake(mistake: Mistake) -> Json:
    return {
        "game": mistake.topic,
        "game_id": str(mistake.game_id) if mistake.game_id else None,
        "position": mistake.position,
        "move": mistake.move,
        "cost": mistake.cost / 1000,
        "made_at": iso_time(mistake.made_at),
        "days_right": mistake.days_right,
        "drilled_on": None if mistake.drilled_day is None else str(date_of(mistake.drilled_day)),
    }
