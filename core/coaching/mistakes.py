"""Each player's latest mistakes, which drills bring back."""

from math import ceil

import sqlalchemy as sa

from core.coaching.schema import Mistake, mistakes
from core.storage.rows import IDS
from core.storage.transactions import BatchWriter, Reader, Writer

DAYS_TO_LEARN = 2
# For each topic: this many that are being learned, and as many others. So new mistakes never
# push out one that is due to return.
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


def thousandths(cost: float) -> int:
    return ceil(cost * 1000)


def mistakes_of(tx: Reader, user_id: int, topic: str | None = None) -> list[Mistake]:
    query = sa.select(mistakes).filter_by(user_id=user_id).order_by(*mistakes.primary_key)
    return tx.load(Mistake, query.filter_by(topic=topic) if topic else query)


def keep(tx: BatchWriter, mistake: Mistake) -> None:
    """Store it in place of any on the same position, and drop the player's oldest."""
    tx.put(mistake)
    tx.follow_up(_drop_old, mistake.user_id)


def _drop_old(tx: Writer, user_ids: list[int]) -> None:
    tx.execute(_DROP_OLD, ids=user_ids)
