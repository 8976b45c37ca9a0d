"""Auditing each player's Solitaire figures against their seats."""

import sqlalchemy as sa

from core.modes.solitaire.mode import MODE, kinds_with_public_scores
from core.runtime.findings import Report, players_with
from core.runtime.progress import Progress
from core.storage.schema import games, players, seats
from core.storage.transactions import Reader

_is_plain = games.c.kind == MODE.kind
_is_ranked = _is_plain & seats.c.hinted_at.is_(None)
# Each column of `players`, how it is recounted, and its value before any game.
_FIGURES = {
    "solitaire_games": (sa.func.count(seats.c.score), 0),
    "solitaire_total": (sa.func.sum(seats.c.score), 0),
    "solitaire_best": (sa.func.max(seats.c.score), None),
    "solitaire_ranked": (sa.func.max(seats.c.score).filter(_is_ranked), None),
    "last_solitaire": (sa.func.max(games.c.id).filter(_is_plain), 0),
}
_RECOUNTS = (
    sa.select(seats.c.user_id, *(recount.label(name) for name, (recount, _) in _FIGURES.items()))
    .join_from(seats, games)
    .join(players)
    .group_by(seats.c.user_id)
    .order_by(seats.c.user_id)
)


def check(tx: Reader, report: Report, progress: Progress) -> None:
    progress("Recounting Solitaire", 0, None)
    is_public = games.c.kind.in_(kinds_with_public_scores(tx))
    for account, recounts in players_with(tx, _RECOUNTS.where(is_public)):
        recount = next(iter(recounts), None)
        with report.about(f"Player {account.user_id}") as findings:
            for name, (_, at_first) in _FIGURES.items():
                value = getattr(recount, name, None)
                findings.compare(name, getattr(account, name), at_first if value is None else value)
