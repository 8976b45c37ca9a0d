"""`twentyone check`: whether the bot could start, found out without changing anything."""

import asyncio
import os

import discord
import typer

from bot.cli.operator_tools import counted
from bot.cli.run import TOKEN_STEPS, discord_errors
from bot.settings import Settings, load_settings
from core.errors import SetupError, echo
from core.money import dollars
from core.services.operator.existing import existing
from core.storage.engine import describe, parse_url, sqlite_file

LOGIN_TIMEOUT = 30


def check() -> None:
    """Print a line for each part, and exit with status 1 if any has failed."""
    settings = load_settings()
    limit, wait = dollars(settings.rules.table_limit), settings.rebuy_wait_minutes
    typer.echo(f"Settings  ok: table limit {limit}, rebuy wait {counted(wait, 'minute')}")
    has_failed = False
    for name, part in (("Database", _database), ("Token", _token)):
        try:
            typer.echo(f"{name:<9} ok: {asyncio.run(part(settings))}")
        except SetupError as error:
            typer.echo(f"{name:<9} FAILED: {error}")
            has_failed = True
    if has_failed:
        raise typer.Exit(1)


async def _database(settings: Settings) -> str:
    url = parse_url(settings.database_url)
    contents, file = await existing(url), sqlite_file(url)
    # SQLite keeps its log beside the file.
    if file and not all(os.access(path, os.W_OK) for path in (file, file.parent)):
        raise SetupError(f"This user may not write to {file} or its folder. Check their owner.")
    schema = f"{contents.schema}, the latest"
    if not contents.is_current:
        schema = f"{contents.schema}, which the next start migrates to {contents.latest_schema}"
    return f"{describe(url)}, with {counted(contents.players, 'player')}\nSchema    ok: {schema}"


async def _token(settings: Settings) -> str:
    if settings.discord_token is None:
        raise SetupError(TOKEN_STEPS)
    # Logging in asks who the token belongs to. It does not connect, so a running bot is safe.
    async with discord.Client(intents=discord.Intents.none()) as client:
        with discord_errors():
            async with asyncio.timeout(LOGIN_TIMEOUT):
                await client.login(settings.discord_token.get_secret_value())
        return f"Discord knows it as {echo(str(client.user))}"
