"""Logging to standard error, with every token and password taken out."""

import logging
import re
import sys
import threading
from collections.abc import Iterable
from types import TracebackType
from urllib.parse import unquote

import discord

from bot.settings import Settings

HIDDEN = "[hidden]"

# Hiding anything shorter would blank out ordinary words. In a URL, the patterns still catch it.
_SHORTEST_SECRET = 4

# Secrets recognised by the text before them (group 1, which is kept). An interaction's token lets
# anyone post as the bot for 15 minutes, and is in the URL of every reply.
_SECRET_PATTERNS = [
    re.compile(r"(://[^\s:/@]*:)\S+(?<!/)(?=@)"),
    re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+"),
    re.compile(r"""((?:token|password)['"]?(?:=['"]?|: ?['"]))[^\s'"&]+""", re.IGNORECASE),
]

# Below these levels these libraries log every statement, and with it the secrets of undealt decks.
_LOWEST_LEVELS = {
    "aiosqlite": logging.INFO,
    "sqlalchemy": logging.WARNING,
    "alembic": logging.WARNING,
}


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that arguments and tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        long_enough = {secret for secret in secrets if len(secret) >= _SHORTEST_SECRET}
        self._secrets = sorted(long_enough, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        for pattern in _SECRET_PATTERNS:
            text = pattern.sub(rf"\1{HIDDEN}", text)
        return text


def secrets_of(settings: Settings) -> list[str]:
    """The token, and each URL's password both as typed and as it is sent."""
    urls = f"{settings.database_url}\n{settings.proxy}"
    passwords = re.findall(r"://[^:/\n]*:(.+)@", urls) + re.findall(r"password=([^&\n]+)", urls)
    tokens = [settings.discord_token.get_secret_value()] if settings.discord_token else []
    return [*tokens, *passwords, *map(unquote, passwords)]


def start_logging(settings: Settings) -> None:
    """Send all logs, warnings and uncaught exceptions through one redacting handler."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets_of(settings)))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    for name, level in _LOWEST_LEVELS.items():
        logging.getLogger(name).setLevel(max(level, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # No voice is needed.
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda e: _log_uncaught(e.exc_type, e.exc_value, e.exc_traceback)
    sys.unraisablehook = lambda e: _log_uncaught(e.exc_type, e.exc_value, e.exc_traceback)


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    logging.getLogger(__name__).critical("Uncaught %s", kind.__name__, exc_info=error)
