"""Checking that everything stored follows from the secrets, the moves and the ledger.

Nothing here calls the code that keeps the counters, so a mistake there is not repeated here.
"""

from contextlib import ExitStack
from itertools import groupby
from operator import attrgetter

import sqlalchemy as sa

from core.errors import echo
from core.runtime.app import App
from core.services.operator.audit_games import GAMES, check_game
from core.services.operator.audit_ledger import ENTRIES, check_ledger
from core.services.operator.audit_players import SEATS, History, check_player, check_standings
from core.services.operator.findings import ByPlayer, Report, stream
from core.services.operator.progress import Progress, silent
from core.storage.engine import cause_of, is_outage
from core.storage.schema import games, members, metadata, players, standings
from core.storage.tx import Tx

__all__ = ["Report", "audit"]


async def audit(app: App, progress: Progress = silent) -> Report:
    """Check one snapshot of the whole database, in bounded memory. The bot may be running."""
    report = Report()

    def check(tx: Tx) -> None:
        for step in (_check_storage, _check_games, _check_players):
            step(tx, report, progress)

    try:
        await app.database.read(check)
    except sa.exc.DBAPIError as error:
        if is_outage(error):
            raise
        report.add(f"The audit stopped at damage: {echo(str(cause_of(error)), 200)}.")
    return report


def _count(tx: Tx, table: sa.Table, *tests: sa.ColumnElement[bool]) -> int:
    return int(tx.query(sa.select(sa.func.count()).select_from(table).where(*tests)).scalar_one())


def _check_storage(tx: Tx, report: Report, progress: Progress) -> None:
    progress("Checking storage", 0, None)
    if tx.connection.dialect.name == "sqlite":
        for (damage,) in tx.query(sa.text("PRAGMA integrity_check")).all():
            if damage != "ok":
                report.add(f"The file is damaged: {echo(damage, 200)}.")
    # The sqlite3 shell ignores foreign keys unless it is told otherwise.
    for table in metadata.sorted_tables:
        for key in table.foreign_keys:
            is_known = sa.exists().where(key.column == key.parent)
            if lost := _count(tx, table, key.parent.is_not(None), ~is_known):
                report.add(f"{key.parent} is missing from {key.column.table} in {lost} row(s).")


def _check_games(tx: Tx, report: Report, progress: Progress) -> None:
    total = _count(tx, games)
    with stream(tx, GAMES) as rows:
        for game_id, seated in groupby(rows, attrgetter("id")):
            with report.about(f"Game {game_id}") as findings:
                check_game(findings, list(seated))
            report.games += 1
            progress("Replaying games", report.games, total)


def _check_players(tx: Tx, report: Report, progress: Progress) -> None:
    """Walk five tables side by side, all in order of player."""
    total = _count(tx, players)
    names, values = (
        sa.select(table).join(players).order_by(table.c.user_id) for table in (members, standings)
    )
    with ExitStack() as stack:
        entries, seats, scopes, boards = (
            ByPlayer(stack.enter_context(stream(tx, query)))
            for query in (ENTRIES, SEATS, names, values)
        )
        for player in stack.enter_context(stream(tx, players.select().order_by("user_id"))):
            user_id = player.user_id
            own = entries.of(user_id), seats.of(user_id), scopes.of(user_id), boards.of(user_id)
            with report.about(f"Player {user_id}") as findings:
                books = check_ledger(findings, own[0])
                report.entries += books.entries
                history = History.of(findings, own[1])
                check_player(findings, player, books, history)
                check_standings(findings, player, books, history, own[2], own[3], tx.today)
            report.players += 1
            progress("Recounting players", report.players, total)
