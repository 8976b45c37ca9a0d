"""Auditing each account against its seats and the scopes that it is in."""

from collections.abc import Iterable

import sqlalchemy as sa

from core.modes.features import mode_named
from core.runtime.findings import Findings, Groups, Report, Values, count_rows, players_with, stream
from core.runtime.progress import Progress
from core.storage.rows import GLOBAL, UNLISTED
from core.storage.schema import games, members, players, seats
from core.storage.transactions import Reader

_SEATS = (
    sa.select(seats.c.user_id, seats.c.number, seats.c.day, games.c.kind)
    .join_from(seats, games)
    .join(players)
    .order_by(seats.c.user_id, seats.c.number)
)
_HOMES = (
    sa.select(members).join(players).where(members.c.scope <= GLOBAL).order_by(members.c.user_id)
)


def check(tx: Reader, report: Report, progress: Progress) -> None:
    total = count_rows(tx, players)
    with stream(tx, _HOMES) as rows:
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
