"""What the operator's subcommands ask and print."""

import asyncio
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVarTuple

import rich.progress
import sqlalchemy as sa
import typer
from rich.console import Console

from bot.cli.failures import plain_errors
from bot.settings import Settings, load_settings
from core.economy.seasons import end_season
from core.errors import Refusal, SetupError, Unavailable, echo
from core.modes import voiding
from core.money import STARTING_BANKROLL, dollars
from core.operator import adjust as adjusting
from core.operator import audit as auditing
from core.operator import backup as backups
from core.operator.existing import existing, existing_app
from core.players import erasure
from core.runtime.app import App
from core.runtime.progress import Progress
from core.storage.engine import cause_of, describe, parse_url
from core.storage.rows import Wallet

Args = TypeVarTuple("Args")

_ERASED = {
    erasure.Erasure.DONE: "Deleted player {}. Backups made before now still hold their data.",
    erasure.Erasure.AFTER_THE_ROUND: (
        "Player {} is seated at a table. The bot deletes their data when that round ends."
    ),
    erasure.Erasure.NOTHING_STORED: "Nothing is stored about {}.",
}


def run(tool: Callable[[Settings, *Args], Coroutine[Any, Any, None]], *args: *Args) -> None:
    with plain_errors():
        try:
            asyncio.run(tool(load_settings(), *args))
        except sa.exc.DBAPIError as error:
            raise SetupError(f"The database refused: {cause_of(error)}") from None
        except Unavailable as error:
            if error.maybe_saved:  # Trying again blindly could pay an adjustment twice.
                raise SetupError(
                    f"The database failed while saving ({error}). The change was saved whole or "
                    "not at all: look at the player's ledger before you repeat it."
                ) from None
            raise


async def audit(settings: Settings) -> None:
    async with _app(settings) as app:
        with _progress() as progress:
            report = await auditing.audit(app, progress)
    for problem in report.problems:
        typer.echo(problem)
    if unlisted := report.problem_count - len(report.problems):
        typer.echo(f"... and {unlisted:,} more.")
    typer.echo(
        f"Audited {_name(settings)}: {counted(report.players, 'player')}, "
        f"{counted(report.games, 'game')} and {counted(report.entries, 'ledger entry')}. "
        f"Found {counted(report.problem_count, 'problem')}."
    )
    if report.problem_count:
        raise typer.Exit(1)


async def backup(settings: Settings, file: Path) -> None:
    with _progress() as progress:
        players = await backups.backup(settings.database_url, file, progress)
    typer.echo(f"Backed up {counted(players, 'player')} from {_name(settings)} to {file}.")


async def restore(settings: Settings, file: Path) -> None:
    with _progress() as progress:
        players = await backups.restore(settings.database_url, file, progress)
    typer.echo(
        f"Restored {counted(players, 'player')} from {file} to {_name(settings)}. "
        "To check them, run: twentyone audit"
    )


async def adjust(settings: Settings, user_id: int, amount: str, reason: str) -> None:
    cents = adjusting.parse_amount(amount)
    async with _app(settings) as app:
        bankroll = await adjusting.adjust(app, user_id, cents, reason)
    typer.echo(f"{dollars(cents, signed=True)} for player {user_id}. Bankroll {dollars(bankroll)}")


async def forget(settings: Settings, user_id: int, is_confirmed: bool) -> None:
    async with _app(settings) as app:
        account, wallets = await app.database.read(
            lambda tx: (tx.account(user_id), tx.rows(Wallet, user_id))
        )
        if account and not is_confirmed:
            wealth = sum(wallet.wealth for wallet in wallets)
            _confirm(
                f"Delete player {user_id}, with {dollars(wealth)} and "
                f"{counted(account.games, 'game')}, for good?"
            )
        erased = await erasure.forget(app, user_id) if account else erasure.Erasure.NOTHING_STORED
    typer.echo(_ERASED[erased].format(user_id))


async def void(settings: Settings, game_id: int) -> None:
    async with _app(settings) as app:
        voided = await voiding.void(app, game_id)
    typer.echo(f"Game {game_id} ({voided.kind}) is void.")
    for user_id, cents in voided.refunds.items():
        if cents:
            typer.echo(f"Returned {dollars(cents)} to player {user_id}.")


async def season(settings: Settings, is_confirmed: bool) -> None:
    fresh = dollars(STARTING_BANKROLL)
    async with _app(settings) as app:
        if not is_confirmed:
            players = (await existing(app.database.url)).players
            _confirm(
                f"Settle every open round in {_name(settings)}, and return "
                f"{counted(players, 'bankroll')} to {fresh}?"
            )
        with _progress() as progress:
            ended = await end_season(app, progress)
    typer.echo(
        f"A new season has begun: ended {counted(ended.tables, 'table')} and "
        f"{counted(ended.rounds, 'solo round')}, and returned "
        f"{counted(ended.players, 'bankroll')} to {fresh}."
    )
    for leader in ended.leaders:
        typer.echo(f"{leader.rank:>3}. {echo(leader.name)}  {dollars(leader.value)}")


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def _app(settings: Settings) -> AbstractAsyncContextManager[App]:
    return existing_app(settings.database_url, settings.rules)


def _name(settings: Settings) -> str:
    return describe(parse_url(settings.database_url))


def _confirm(question: str) -> None:
    # While asyncio handles Ctrl-C, it would not interrupt the prompt.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        is_confirmed = typer.confirm(question)
    except typer.Abort:
        is_confirmed = False
    finally:
        signal.signal(signal.SIGINT, handler)
    if not is_confirmed:
        raise Refusal("Nothing was changed. To go ahead without being asked, add --yes.")


@contextmanager
def _progress() -> Iterator[Progress]:
    """A bar for the step under way in a terminal, and elsewhere a line for each step."""
    console = Console(stderr=True)
    current: tuple[str, rich.progress.TaskID] | None = None
    with rich.progress.Progress(
        *rich.progress.Progress.get_default_columns(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bars:

        def show(step: str, done: int, total: int | None) -> None:
            nonlocal current
            if not current or current[0] != step:
                if current:
                    bars.remove_task(current[1])
                if not console.is_terminal:
                    typer.echo(f"{step}...", err=True)
                current = step, bars.add_task(step, total=total)
            bars.update(current[1], completed=done)

        yield show
