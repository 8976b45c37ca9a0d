"""What the operator's subcommands ask and print."""

import asyncio
from pathlib import Path

import typer

from bot.cli.operator_runner import confirm, open_existing, shown_progress
from bot.settings import Settings
from core.days import iso_time
from core.errors import Refusal, echo
from core.modes import voiding
from core.money import dollars
from core.operator import audit as auditing
from core.operator import backup as backups
from core.operator.players import look_up
from core.players import erasure
from core.players.purging import purge_some
from core.rankings import rebuilding
from core.storage.engine import describe, parse_url
from core.storage.rows import SHARED, Wallet

PURGE_PAUSE = 0.15  # seconds between steps, in which a running bot gets the database

_ERASED = {
    erasure.Erasure.DONE: "Deleted player {}. Backups made before now still hold their data.",
    erasure.Erasure.AFTER_THE_ROUND: (
        "Player {} is seated at a table. The bot deletes their data when that round ends."
    ),
    erasure.Erasure.NOTHING_STORED: "Nothing is stored about {}.",
}


async def audit(settings: Settings) -> None:
    async with open_existing(settings) as app:
        with shown_progress() as progress:
            report = await auditing.audit(app, progress)
    for problem in report.problems:
        typer.echo(problem)
    if unlisted := report.problem_count - len(report.problems):
        typer.echo(f"... and {unlisted:,} more.")
    typer.echo(
        f"Audited {database_name(settings)}: {counted(report.players, 'player')}, "
        f"{counted(report.games, 'game')} and {counted(report.entries, 'ledger entry')}. "
        f"Found {counted(report.problem_count, 'problem')}."
    )
    if report.problem_count:
        raise typer.Exit(1)


async def backup(settings: Settings, file: Path) -> None:
    with shown_progress() as progress:
        players = await backups.backup(settings.database_url, file, progress)
    typer.echo(f"Backed up {counted(players, 'player')} from {database_name(settings)} to {file}.")


async def restore(settings: Settings, file: Path) -> None:
    with shown_progress("Nothing was restored.") as progress:
        players = await backups.restore(settings.database_url, file, progress)
    typer.echo(
        f"Restored {counted(players, 'player')} from {file} to {database_name(settings)}. "
        "To check them, run: twentyone audit"
    )


async def forget(settings: Settings, user_id: int, is_confirmed: bool) -> None:
    async with open_existing(settings) as app:
        account, wallets = await app.database.read(
            lambda tx: (tx.account(user_id), tx.rows(Wallet, user_id))
        )
        if account and not is_confirmed:
            wealth = sum(wallet.wealth for wallet in wallets)
            confirm(
                f"Delete player {user_id}, with {dollars(wealth)} and "
                f"{counted(account.games, 'game')}, for good?"
            )
        erased = await erasure.forget(app, user_id)
        if erased is erasure.Erasure.UNDER_WAY:
            rest = "Nobody can see the player now. The bot, or this command, removes the rest."
            with shown_progress(rest) as progress:
                while await purge_some(app, user_id):
                    progress("Removing a long history", 0, None)
                    await asyncio.sleep(PURGE_PAUSE)
            erased = erasure.Erasure.DONE
    typer.echo(_ERASED[erased].format(user_id))


async def player(settings: Settings, user_id: int) -> None:
    async with open_existing(settings) as app:
        found = await look_up(app, user_id)
    if not found:
        raise Refusal(f"No player has the id {user_id}. Right-click them and Copy User ID.")
    account = found.account
    history = counted(account.games, "past game")
    typer.echo(f"Player {user_id} ({echo(found.name)}), with {history}.")
    if account.leaving:
        typer.echo("They have asked to be deleted, which waits for an open game.")
    for wallet in found.wallets:
        where = "Shared economy" if wallet.economy == SHARED else f"Server {wallet.economy}"
        typer.echo(f"{where}: {dollars(wallet.bankroll)}, and {dollars(wallet.in_play)} in play")
    for game in found.open_games:
        staked = f", {dollars(game.staked)} staked" if game.staked else ""
        typer.echo(f"Open game {game.id}: {game.kind}, since {iso_time(game.started_at)}{staked}")
    if not found.open_games:
        typer.echo("No open games.")


async def rebuild(settings: Settings) -> None:
    async with open_existing(settings) as app:
        with shown_progress("Each leaderboard is rebuilt, or is as it was.") as progress:
            await rebuilding.rebuild(app, progress=progress)
    typer.echo(f"Rebuilt every leaderboard in {database_name(settings)}.")


async def void(settings: Settings, game_id: int) -> None:
    async with open_existing(settings) as app:
        voided = await voiding.void(app, game_id)
    typer.echo(f"Game {game_id} ({voided.kind}) is void.")
    for user_id, cents in voided.refunds.items():
        if cents:
            typer.echo(f"Returned {dollars(cents)} to player {user_id}.")


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def database_name(settings: Settings) -> str:
    return describe(parse_url(settings.database_url))
