"""The operator's subcommands. Like the others, each imports what it needs when it runs."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.stopping import plain_errors

PANEL = "Operator tools"
LARGEST_ID = 2**63 - 1

app = typer.Typer()


def _id(text: str) -> int:
    if not re.fullmatch(r"\d{1,19}", text.strip()) or not 0 < int(text) <= LARGEST_ID:
        raise typer.BadParameter("An id is a number, such as 123456789012345678.")
    return int(text)


UserId = Annotated[
    int,
    typer.Argument(
        metavar="USER_ID",
        parser=_id,
        help="The player's Discord id: right-click them, Copy User ID.",
    ),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask for confirmation.")]


@app.command(rich_help_panel=PANEL)
def check() -> None:
    """Check the settings, the database, the token and the developer portal. Changes nothing."""
    from bot.cli.operator_check import check

    with plain_errors():
        check()


@app.command(rich_help_panel=PANEL)
def audit() -> None:
    """Replay every game and recount every bankroll and statistic. The bot may be running.

    Exits with status 1 on any difference.
    """
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.audit)


@app.command(rich_help_panel=PANEL)
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The SQLite file to create.")],
) -> None:
    """Copy the database, SQLite or PostgreSQL, to a new file. The bot may be running."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.backup, file)


@app.command(rich_help_panel=PANEL)
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file made by backup.")],
    keep_secrets: Annotated[
        bool,
        typer.Option(
            "--keep-secrets",
            help="Keep the next decks. Only for a move, with nothing played since the backup.",
        ),
    ] = False,
) -> None:
    """Fill the empty database at DATABASE_URL, SQLite or PostgreSQL, from a backup."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.restore, file, keep_secrets)


# Otherwise -5 would be taken for an option.
@app.command(rich_help_panel=PANEL, context_settings={"ignore_unknown_options": True})
def adjust(
    user_id: UserId,
    amount: Annotated[
        str, typer.Argument(metavar="AMOUNT", help="Dollars to add or take, such as 5 or -2.50.")
    ],
    reason: Annotated[str, typer.Option(help="Why. The player sees it in /history.")],
    server: Annotated[
        int | None,
        typer.Option(
            metavar="SERVER_ID",
            parser=_id,
            help="Change their bankroll in this server's own economy, not the shared one.",
        ),
    ] = None,
) -> None:
    """Change one bankroll, through a ledger entry."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.adjust, user_id, amount, reason, server or 0)


@app.command(rich_help_panel=PANEL)
def forget(user_id: UserId, yes: Yes = False) -> None:
    """Delete all that is stored about one player, as their own /privacy would."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.forget, user_id, yes)


@app.command(rich_help_panel=PANEL)
def season(yes: Yes = False) -> None:
    """End the shared economy's season: settle its rounds, and return bankrolls to $20.00."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.season, yes)


@app.command(rich_help_panel=PANEL)
def forget_server(
    guild_id: Annotated[
        int,
        typer.Argument(metavar="SERVER_ID", parser=_id, help="Right-click it, Copy Server ID."),
    ],
    yes: Yes = False,
) -> None:
    """Delete one server's settings, boards and own economy. Players keep their games and skill."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.forget_server, guild_id, yes)


@app.command(rich_help_panel=PANEL)
def void(
    game_id: Annotated[
        int,
        typer.Argument(metavar="GAME", parser=_id, help="Its id, from the log, audit or player."),
    ],
) -> None:
    """Call off an open game of any kind, even a damaged one, and return every stake."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.void, game_id)


@app.command(rich_help_panel=PANEL)
def player(user_id: UserId) -> None:
    """Show one player's wallets and open games. Changes nothing."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.player, user_id)


@app.command(rich_help_panel=PANEL)
def rebuild() -> None:
    """Work every leaderboard out again from the players' own figures."""
    from bot.cli import operator_runner, operator_tools

    operator_runner.run(operator_tools.rebuild)
