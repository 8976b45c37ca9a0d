"""Auditing each game, first as any game and then as its mode says, and each account's history."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from core.play.features import mode_named
from core.play.modes import Coached, Mode, Staked, Timed
from core.runtime.app import Progress
from core.runtime.findings import Findings, Groups, Report, Values, count_rows, players_with, stream
from core.shuffle import shuffle
from core.storage.rows import GLOBAL, UNLISTED, Game, State, game_from
from core.storage.schema import games, members, players, seats, timers
from core.storage.transactions import Reader

_IS_DEADLINE = (timers.c.name == games.c.kind + ".deadline") & (timers.c.subject == games.c.id)
_GAMES = (
    sa.select(games, seats, timers.c.due_at)
    .outerjoin_from(games, seats)
    .outerjoin(timers, _IS_DEADLINE)
    .order_by(games.c.id, seats.c.position)
)
_SEATS = (
    sa.select(seats.c.user_id, seats.c.number, seats.c.day, games.c.kind)
    .join_from(seats, games)
    .join(players)
    .order_by(seats.c.user_id, seats.c.number)
)
_GLOBAL_MEMBERS = (
    sa.select(members).join(players).where(members.c.scope <= GLOBAL).order_by(members.c.user_id)
)


def check_games(tx: Reader, report: Report, progress: Progress) -> None:
    total = count_rows(tx, games)
    with stream(tx, _GAMES) as rows:
        for game_id, seated in groupby(rows, attrgetter("id")):
            with report.about(f"Game {game_id}") as findings:
                _check_game(tx, findings, list(seated))
            report.games += 1
            progress("Replaying games", report.games, total)


def check_players(tx: Reader, report: Report, progress: Progress) -> None:
    total = count_rows(tx, players)
    with stream(tx, _GLOBAL_MEMBERS) as rows:
        homes = Groups(rows, "user_id")
        for account, own_seats in players_with(tx, _SEATS):
            scopes = [member.scope for member in homes.of(account)]
            with report.about(f"Player {account.user_id}") as findings:
                _check_history(tx, findings, account, own_seats)
                has_played = account.last_seen or account.games
                home = [UNLISTED if account.hidden else GLOBAL] if has_played else []
                findings.compare("their global scope", scopes, home)
            report.players += 1
            progress("Recounting players", report.players, total)


def _check_game(tx: Reader, findings: Findings, rows: list[Values]) -> None:
    game, *others = map(game_from, rows)
    game.seats += [other.seat for other in others]
    mode = mode_named(tx, game.kind)
    if mode.is_solo and len(game.seats) != 1:
        findings.add(f"it has {len(game.seats)} seats, not one")
        return
    findings.require(game.is_over == (game.ended_at is not None), "its state and end disagree")
    is_timed = isinstance(mode, Timed) and not game.is_over
    findings.require(is_timed == (rows[0].due_at is not None), "its state and deadline disagree")
    if game.state is State.VOID:
        _check_void(findings, game)
        return
    if game.deck and game.deck != str(shuffle(game.secret, game.phrase)):
        findings.add("its deck does not come from its secret and phrase")
    _check_seats(findings, mode, game)
    mode.audit(tx, findings, game)


def _check_void(findings: Findings, game: Game) -> None:
    """Its cards and moves may be damaged. The wallets' audit checks the refunds."""
    for seat in game.seats:
        has_result = (seat.outcome, seat.payout, seat.score) != (None, None, None)
        if has_result or (seat.user_id and (seat.open_as or seat.number is None)):
            findings.add(f"it is void, but seat {seat.position} is open or has a result")


def _check_seats(findings: Findings, mode: Mode[Any], game: Game) -> None:
    for seat in game.seats:
        name = f"seat {seat.position}"
        if seat.user_id is None and (mode.is_solo or not game.is_over):
            findings.add(f"{name} has no player")
        if game.is_over != (seat.open_as is None):
            findings.add(f"its state and {name}'s open_as disagree")
        if game.is_over != (seat.number is not None):
            findings.add(f"its state and {name}'s place in history disagree")
        if bool(seat.wager) != isinstance(mode, Staked) or seat.staked < seat.wager:
            findings.add(f"{name} has a wager of {seat.wager}, and has staked {seat.staked}")
        hints = seat.hinted_plies
        if hints and not (hints[0] == seat.hinted_at and 0 <= hints[0] <= hints[-1] <= game.ply):
            findings.add(f"{name}'s hints do not fit its moves")
        if seat.ungraded and not (game.is_over and isinstance(mode, Coached)):
            findings.add(f"{name} waits for a grade that it cannot get")


def _check_history(
    tx: Reader, findings: Findings, account: Values, own_seats: Iterable[Values]
) -> None:
    count = number = last_day = 0
    is_with_others = False
    for seat in own_seats:
        last_day = max(last_day, seat.day or 0)
        if seat.number is None:
            is_with_others |= not mode_named(tx, seat.kind).is_solo
            continue
        if seat.number != number + 1:
            findings.add(f"game number {number + 1} is missing from their history")
        count, number = count + 1, seat.number
    findings.compare("games", account.games, count)
    # With no daily deal in their history, it may date from before a deletion.
    findings.compare("daily_day", account.daily_day, last_day or account.daily_day)
    if account.leaving and not is_with_others:
        findings.add("they asked to be deleted, and sit at no table")
