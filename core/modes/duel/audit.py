"""Auditing each duel against its games, and working out every rating again from 1500."""

from collections import Counter
from collections.abc import Iterable
from math import isclose

import sqlalchemy as sa

from core.days import DAY
from core.glicko import Rating
from core.modes.duel.loaded import LoadedDuel
from core.modes.duel.ranking import IDLE
from core.modes.duel.ratings import GLICKO_SCORES, IDLE_PERIOD, RATED_A_DAY
from core.modes.duel.schema import DUE, KIND, Result, Stage, duel_ratings, duel_sides, duels
from core.runtime.app import Progress
from core.runtime.findings import Findings, Groups, Report, Values, count_rows, players_with, stream
from core.runtime.timers import is_set
from core.storage.rows import State
from core.storage.schema import games, players, seats, timers
from core.storage.transactions import Reader

_mine, _other = duel_sides, duel_sides.alias()
_PAIRED = _mine.join(duels).join(
    _other, (_other.c.duel_id == _mine.c.duel_id) & (_other.c.position != _mine.c.position)
)
_DUELS = (
    sa.select(duels.c.id, timers.c.due_at)
    .outerjoin_from(duels, timers, (timers.c.name == DUE) & (timers.c.subject == duels.c.id))
    .order_by(duels.c.id)
)
_RATED = (
    sa.select(_mine, duels.c.ended_at, _other.c.user_id.label("opponent"))
    .add_columns(_other.c.rating.label("their_rating"), _other.c.deviation.label("their_deviation"))
    .select_from(_PAIRED.join(players, players.c.user_id == _mine.c.user_id))
    .where(duels.c.is_rated, duels.c.stage == Stage.DECIDED)
    .order_by(_mine.c.user_id, _mine.c.number)
)
_RATINGS = (
    sa.select(duel_ratings, is_set(IDLE, duel_ratings.c.user_id).label("has_timer"))
    .join(players)
    .order_by(players.c.user_id)
)
_OVER_THE_LIMIT = (
    sa.select(_mine.c.user_id, _other.c.user_id)
    .select_from(_PAIRED)
    .where(duels.c.is_rated, _mine.c.user_id < _other.c.user_id)
    .group_by(
        _mine.c.user_id,
        _other.c.user_id,
        duels.c.accepted_at // sa.literal_column(str(DAY), sa.Integer),
    )
    .having(sa.func.count() > RATED_A_DAY)
)
_SIDE_COUNTS = {Stage.CHALLENGE: 1, Stage.CANCELLED: 0, Stage.LAPSED: 0}  # Any other stage has two.


def check(tx: Reader, report: Report, progress: Progress) -> None:
    progress("Checking duels", 0, None)
    with stream(tx, _DUELS) as rows:
        for duel_id, due_at in rows:
            with report.about(f"Duel {duel_id}") as findings:
                _check_duel(findings, LoadedDuel.load(tx, duel_id), due_at)
    has_side = sa.exists().where(duel_sides.c.game_id == games.c.id)
    is_being_erased = sa.exists().where(
        seats.c.game_id == games.c.id, seats.c.user_id.in_(report.erasing)
    )
    if strays := count_rows(tx, games, games.c.kind == KIND, ~has_side, ~is_being_erased):
        report.add(f"{strays} game(s) of a duel belong to no duel.")
    for one, other in tx.query(_OVER_THE_LIMIT).all():
        report.add(f"Players {one} and {other} have too many rated duels on one day.")

    with stream(tx, _RATINGS) as rows:
        ratings = Groups(rows, "user_id")
        for account, sides in players_with(tx, _RATED):
            with report.about(f"Player {account.user_id}") as findings:
                _check_rating(findings, next(iter(ratings.of(account)), None), sides)


def _check_duel(findings: Findings, loaded: LoadedDuel, timer: int | None) -> None:
    duel, played = loaded.duel, loaded.games.values()
    findings.compare("its number of sides", len(loaded.sides), _SIDE_COUNTS.get(duel.stage, 2))
    findings.require(loaded.is_open == (duel.ended_at is None), "its stage and end disagree")
    findings.require(timer is not None or not loaded.is_open, "its stage and timer disagree")
    sound = [game for game in played if game.state is not State.VOID]
    is_same = len({game.deck for game in sound}) <= 1
    findings.require(is_same and all(g.secret == duel.secret for g in sound), "its cards differ")
    if duel.accepted_at is not None:
        seated = [game.seat.user_id for game in played]
        findings.compare("the list of its games' players", seated, loaded.players)
    scores = [side.score for side in loaded.sides]
    results = [side.result for side in loaded.sides]
    if loaded.is_open:
        findings.require({*scores, *results} == {None}, "it is open, but has a result")
        return
    findings.require(all(game.is_over for game in played), "it has ended before its games")
    for at, game in loaded.games.items():
        findings.compare(f"side {at}'s score", scores[at], game.seat.score)
    if duel.both_placed:
        findings.require(all(game.ply for game in played), "one of its players placed no card")
    elif duel.both_placed is not None:
        is_played = sum(game.ply > 0 for game in played) == len(loaded.sides)
        findings.require(not (is_played or duel.is_rated), "it is wrongly marked as unplayed")
    if duel.stage is Stage.DECIDED:
        findings.compare("its result", results, _expected_results(*scores))
    else:
        findings.require(not any(results), "it has a result, but is not decided")


def _expected_results(first: int | None, second: int | None) -> list[str] | None:
    if first == second:
        return None if first is None else ["draw", "draw"]
    first_wins = second is None or (first is not None and first > second)
    return ["win", "loss"] if first_wins else ["loss", "win"]


def _check_rating(findings: Findings, stored: Values | None, sides: Iterable[Values]) -> None:
    rating, rated_at, results = Rating(), None, Counter[Result]()
    opponents = Counter[int | None]()
    for number, side in enumerate(sides, start=1):
        rating = rating.after_idle(
            max(0, side.ended_at - (rated_at or side.ended_at)) // IDLE_PERIOD
        )
        name = f"their rating in duel {side.duel_id}"
        findings.compare(f"the number of {name}", side.number, number)
        _compare_floats(findings, name, side.rating, rating.value)
        _compare_floats(findings, f"the deviation of {name}", side.deviation, rating.deviation)
        opponent = Rating(side.their_rating, side.their_deviation)
        rating, rated_at = rating.after([(opponent, GLICKO_SCORES[side.result])]), side.ended_at
        _compare_floats(
            findings, f"their rating after duel {side.duel_id}", side.new_rating, rating.value
        )
        results[side.result] += 1
        opponents[side.opponent] += 1
    findings.compare("the time of their rating", stored and stored.rated_at, rated_at)
    if stored:
        for name in ("value", "deviation", "volatility"):
            _compare_floats(
                findings, f"their rating's {name}", getattr(stored, name), getattr(rating, name)
            )
        record = [stored.wins, stored.draws, stored.losses]
        findings.compare("their record in duels", record, [results[each] for each in Result])
        deleted = opponents.pop(None, 0)  # duels, each of which may have been against another
        is_possible = len(opponents) <= stored.opponents <= len(opponents) + deleted
        findings.require(is_possible, "their number of opponents does not fit their duels")
        findings.require(stored.has_timer != stored.is_idle, "their rating and its timer disagree")


def _compare_floats(findings: Findings, name: str, stored: float, recounted: float) -> None:
    """The last digits may differ from one machine to another."""
    if not isclose(stored, recounted, rel_tol=1e-6):
        findings.compare(name, stored, recounted)
