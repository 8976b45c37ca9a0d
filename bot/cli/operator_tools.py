"""What the operator's subcommands ask and print."""

import asyncio
from pathlib import Path

import typer

import core.operator.audit
import core.operator.backup
import core.operator.forget_server
import core.operator.players
from bot.cli.operator_runner import confirm, open_existing, shown_progress
from bot.settings import Settings
from core.admin import seasons, voiding
from core.days import iso_time
from core.errors import Refusal
from core.money import STARTING_BANKROLL, dollars
from core.operator.existing import existing
from core.privacy import deletion
from core.rankings import rebuilding
from core.storage.engine import describe, parse_url
from core.storage.rows import SHARED, Wallet
from core.text import echo

PURGE_PAUSE = 0.15  # seconds between steps, so that a running bot can use the database

_ERASED = {
    deletion.Erasure.DONE: "Deleted player {}. Backups made before now still hold their data.",
    deletion.Erasure.AFTER_THE_ROUND: (
        "Player {} is seated at a table. The bot deletes their data when that round ends."
    ),
    deletion.Erasure.ONLY_A_BAN: "Only a server's ban is stored about {}, and that stays.",
    deletion.Erasure.NOTHING_STORED: "Nothing is stored about {}.",
}

_SEASON_STOPPED = (
    "The season has ended, but only some of its rounds are settled and bankrolls reset ({done} "
    "by this run). Play can go on. The bot does the rest when it starts, or within ten minutes if "
    "it is running. To finish it without the bot, run: twentyone season"
)


async def audit(settings: Settings) -> None:
    async with open_existing(settings) as app:
        with shown_progress() as progress:
            report = await core.operator.audit.audit(app, progress)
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
        players = await core.operator.backup.backup(settings.database_url, file, progress)
    typer.echo(f"Backed up {counted(players, 'player')} from {database_name(settings)} to {file}.")


async def restore(settings: Settings, file: Path, keep_secrets: bool) -> None:
    with shown_progress("Nothing was restored.") as progress:
        restored = await core.operator.backup.restore(
            settings.database_url, file, progress, keep_secrets=keep_secrets
        )
    typer.echo(
        f"Restored {counted(restored.players, 'player')} from {file} to {database_name(settings)}. "
        "To check them, run: twentyone audit"
    )
    if keep_secrets:
        return
    typer.echo("Every deck not yet dealt has a new secret, and /fairness says so.")
    if restored.open_games:
        typer.echo(
            f"The cards stay the same in {counted(restored.open_games, 'open game')}, "
            "and may have been seen since the backup."
        )


async def adjust(settings: Settings, user_id: int, amount: str, reason: str, economy: int) -> None:
    cents = core.operator.players.parse_adjustment(amount)
    async with open_existing(settings) as app:
        bankroll = await core.operator.players.adjust(app, user_id, cents, reason, economy)
    whom = f"player {user_id}" + ("" if economy == SHARED else f" in server {economy}")
    typer.echo(f"{dollars(cents, signed=True)} for {whom}. Bankroll {dollars(bankroll)}")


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
        erased = await deletion.forget(app, user_id)
        if erased is deletion.Erasure.UNDER_WAY:
            rest = "Nobody can see the player now. The bot, or this command, removes the rest."
            with shown_progress(rest) as progress:
                while await deletion.purge_some(app, user_id):
                    progress("Removing a long history", 0, None)
                    await asyncio.sleep(PURGE_PAUSE)
            erased = deletion.Erasure.DONE
    typer.echo(_ERASED[erased].format(user_id))


async def season(settings: Settings, is_confirmed: bool) -> None:
    fresh = dollars(STARTING_BANKROLL)
    async with open_existing(settings) as app:
        if was_ending := await seasons.is_ending(app, SHARED):
            typer.echo("The end of the last season was interrupted. Finishing it.", err=True)
        elif not is_confirmed:
            players = (await existing(app.database.url)).players
            confirm(
                f"Settle every open round of the shared economy in {database_name(settings)}, "
                f"and return {counted(players, 'bankroll')} to {fresh}?"
            )
        with shown_progress(_SEASON_STOPPED) as progress:
            ended = await seasons.end_season(app, progress, only_finish=was_ending)
    typer.echo(
        f"A new season has begun: ended {counted(ended.tables, 'table')} and "
        f"{counted(ended.rounds, 'solo round')}, and returned "
        f"{counted(ended.players, 'bankroll')} to {fresh}."
    )
    for leader in ended.leaders:
        name = "A former player" if leader.name is None else echo(leader.name)
        typer.echo(f"{leader.rank:>3}. {name}  {dollars(leader.value)}")
    if not ended.leaders:
        typer.echo("It has no global leaders. Those of earlier seasons are kept.")
    for game_id in ended.damaged:
        typer.echo(f"Game {game_id} is damaged and still open. Run: twentyone void {game_id}")
    _fail_if_set_aside(ended.set_aside, "reset")


async def forget_server(settings: Settings, guild_id: int, is_confirmed: bool) -> None:
    async with open_existing(settings) as app:
        for award in await core.operator.forget_server.prizes_held(app, guild_id):
            typer.echo(
                f"Player {award.user_id} keeps the prize role {award.role_id}. Once the server is "
                "deleted, a manager must take it back by hand.",
                err=True,
            )
        if not is_confirmed:
            players = len(await core.operator.forget_server.players_of(app, guild_id))
            confirm(
                f"Delete the settings, bans, boards and own economy of server {guild_id}, where "
                f"{counted(players, 'player')} played, for good?"
            )
        stopped = "The server is partly deleted. To finish, run the same command again."
        with shown_progress(stopped) as progress:
            players = await core.operator.forget_server.forget_server(app, guild_id, progress)
    if not players:
        typer.echo(
            f"No player is stored for server {guild_id}, so check that id. "
            "Any settings and bans that it had are deleted."
        )
        return
    typer.echo(
        f"Deleted the data of server {guild_id}, with {counted(players, 'player')}. They keep "
        "their games, skill and shared bankrolls. Backups made before now still hold it."
    )


async def void(settings: Settings, game_id: int) -> None:
    async with open_existing(settings) as app:
        voided = await voiding.void(app, game_id)
    typer.echo(f"Game {game_id} ({voided.kind}) is void.")
    for user_id, cents in voided.refunds.items():
        if cents:
            typer.echo(f"Returned {dollars(cents)} to player {user_id}.")


async def player(settings: Settings, user_id: int) -> None:
    async with open_existing(settings) as app:
        found = await core.operator.players.look_up(app, user_id)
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
        with shown_progress("The leaderboards are rebuilt for {done} players.") as progress:
            set_aside = await rebuilding.rebuild(app, progress=progress)
    typer.echo(f"Rebuilt every leaderboard in {database_name(settings)}.")
    _fail_if_set_aside(set_aside, "ranked")


def _fail_if_set_aside(user_ids: list[int], undone: str) -> None:
    for user_id in user_ids:
        typer.echo(
            f"Player {user_id} could not be {undone}: a row of theirs is damaged or locked. "
            "The bot will go on trying. To see the damage, run: twentyone audit"
        )
    if user_ids:
        raise typer.Exit(1)


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def database_name(settings: Settings) -> str:
    return describe(parse_url(settings.database_url))
