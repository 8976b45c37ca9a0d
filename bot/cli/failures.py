"""How a subcommand fails: a short message and exit status 1."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from core.errors import Refusal, SetupError, Unavailable


@contextmanager
def plain_errors() -> Iterator[None]:
    """Print the errors that are meant for people without a traceback. Faults keep theirs."""
    try:
        yield
    except (Refusal, SetupError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    except Unavailable as error:
        typer.echo(
            f"The database is not available: {error}\n"
            "Check that it is running, has disk space and is not locked, then try again.",
            err=True,
        )
        raise typer.Exit(1) from None
