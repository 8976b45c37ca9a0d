"""What the operator's subcommands for bankrolls, seasons and servers ask and print."""

import typer

from bot.cli.operator_runner import confirm, open_existing, shown_progress
from bot.cli.operator_tools import counted, database_name
from bot.settings import Settings
from core.economy import seasons
from core.economy.adjustments import parse_amount
from core.economy.refusals import NotAnAdjustment
from core.errors import Refusal, echo
from core.money import STARTING_BANKROLL, dollars
from core.operator import adjust as adjusting
from core.operator import forget_server as forgetting
from core.operator.existing import existing
from core.storage.rows import SHARED

_SEASON_STOPPED = (
    "The season has ended, but only some of its rounds are settled and bankrolls reset ({done} "
    "by this run). Play can go on. The bot does the rest when it starts, or within ten minutes if "
    "it is running. To finish it without the bot, run: twentyone season"
)


async def adjust(settings: Settings, user_id: int, amount: str, reason: str, economy: int) -> None:
    try:
        cents = parse_amount(amount)
    except NotAnAdjustment as why:  # A shell may have changed what was typed, so show what came.
        raise Refusal(
            f'"{why.typed}" is not an amount. Give dollars such as 5 or -2.50: not 0, with at '
            f"most two decimal places, and at most {dollars(why.highest)}."
        ) from None
    async with open_existing(settings) as app:
        bankroll = await adjusting.adjust(app, user_id, cents, reason, economy)
    whom = f"player {user_id}" + ("" if economy == SHARED else f" in server {economy}")
    typer.echo(f"{dollars(cents, signed=True)} for {whom}. Bankroll {dollars(bankroll)}")


async def season(settings: Settings, is_confirmed: bool) -> None:
    fresh = dollars(STARTING_BANKROLL)
    async with open_existing(settings) as app:
        if await seasons.is_ending(app, SHARED):
            typer.echo("The end of the last season was interrupted. Finishing it.", err=True)
        elif not is_confirmed:
            players = (await existing(app.database.url)).players
            confirm(
                f"Settle every open round of the shared economy in {database_name(settings)}, "
                f"and return {counted(players, 'bankroll')} to {fresh}?"
            )
        with shown_progress(_SEASON_STOPPED) as progress:
            ended = await seasons.end_season(app, progress)
    typer.echo(
        f"A new season has begun: ended {counted(ended.tables, 'table')} and "
        f"{counted(ended.rounds, 'solo round')}, and returned "
        f"{counted(ended.players, 'bankroll')} to {fresh}."
    )
    for leader in ended.leaders:
        typer.echo(f"{leader.rank:>3}. {echo(leader.name)}  {dollars(leader.value)}")
    if not ended.leaders:
        typer.echo("It has no global leaders. Those of earlier seasons are kept.")
    for game_id in ended.damaged:
        typer.echo(f"Game {game_id} is damaged and still open. Run: twentyone void {game_id}")


async def forget_server(settings: Settings, guild_id: int, is_confirmed: bool) -> None:
    async with open_existing(settings) as app:
        for award in await forgetting.prizes_held(app, guild_id):
            typer.echo(
                f"Player {award.user_id} keeps the prize role {award.role_id}. Once the server is "
                "deleted, a manager must take it back by hand.",
                err=True,
            )
        if not is_confirmed:
            players = len(await forgetting.players_of(app, guild_id))
            confirm(
                f"Delete the settings, bans, boards and own economy of server {guild_id}, where "
                f"{counted(players, 'player')} played, for good?"
            )
        stopped = "The server is partly deleted. To finish, run the same command again."
        with shown_progress(stopped) as progress:
            players = await forgetting.forget_server(app, guild_id, progress)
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
