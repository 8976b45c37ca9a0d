"""`twentyone health`: asking the running bot whether it is well."""

from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

import typer

from bot.settings import load_settings
from core.errors import SetupError

TIMEOUT = 2  # seconds. The command must end within 5, and can take 3 to start on a busy machine.

# A bot that listens on every address is asked on loopback.
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ask() -> None:
    settings = load_settings()
    if not settings.health_port:
        raise SetupError("HEALTH_PORT is not set. Set it, and start the bot again.")
    host = _LOOPBACK.get(str(settings.health_host), str(settings.health_host))
    connection = HTTPConnection(host, settings.health_port, timeout=TIMEOUT)
    try:
        connection.request("GET", "/healthz")
        answer = connection.getresponse()
        typer.echo(answer.read(1000).decode(errors="replace"), nl=False)
    except (OSError, HTTPException) as error:
        raise SetupError(
            f"No answer on port {settings.health_port} of {host} ({error}). "
            "The bot is stopped, frozen or still starting."
        ) from None
    if answer.status != HTTPStatus.OK:
        raise typer.Exit(1)
