"""`twentyone run`: the bot on Discord, and what to tell the host when it cannot get there."""

import asyncio
import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cli.logs import start_logging
from bot.cli.stopping import run_until_stopped
from bot.client import TwentyOneBot
from bot.settings import Settings, load_settings
from core.errors import SetupError
from core.runtime.app import App

log = logging.getLogger(__name__)

GATEWAY_TIMEOUT = 30

TOKEN_STEPS = """\
DISCORD_TOKEN is not set. To get a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Copy .env.example to .env, and paste the token after DISCORD_TOKEN="""

REJECTED = (
    "Discord rejected DISCORD_TOKEN. Open https://discord.com/developers/applications, press "
    "Reset Token on your application's Bot page, and put the new token in .env. "
    "The client secret and the public key are not the token."
)

# The gateway's close codes that a host can do something about.
_CLOSED = {
    4004: REJECTED,
    4010: "Discord refused the shards. Correct SHARD_COUNT and SHARD_IDS, or leave both empty.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT or leave it empty.",
}


def run_bot() -> None:
    settings = load_settings()
    start_logging(settings)
    if settings.discord_token is None:
        raise SetupError(f"{TOKEN_STEPS}\nTo try the bot without one, run: twentyone demo")
    run_until_stopped(_serve(settings, settings.discord_token.get_secret_value()))
    log.info("Stopped.")


async def _serve(settings: Settings, token: str) -> None:
    app = await App.open(settings.database_url, settings.rules)
    try:
        async with TwentyOneBot(app, settings) as bot:
            with discord_errors():
                await bot.login(token)
                await _try_gateway(bot)
                _calm_collector()
                await bot.connect()
    finally:
        await app.close()


def _calm_collector() -> None:
    """Left alone, it takes a tenth of a busy bot's time, in pauses that every player feels."""
    gc.collect()
    gc.freeze()  # What start-up loaded stays for good, and need not be looked through again.
    gc.set_threshold(2000)


async def _try_gateway(bot: discord.Client) -> None:
    """Fail now if the gateway is out of reach, where discord.py would retry for ever."""
    async with asyncio.timeout(GATEWAY_TIMEOUT):
        _, url, _ = await bot.http.get_bot_gateway()
        socket = await bot.http.ws_connect(url)
        await socket.close()


@contextmanager
def discord_errors() -> Iterator[None]:
    """Turn a failure to log in or connect into a SetupError with the remedy."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise SetupError(_CLOSED.get(error.code, closed)) from None
    except discord.HTTPException as error:
        if error.status == 400:  # The request itself was wrong, which is a fault.
            raise
        raise _unreachable(f"HTTP status {error.status}") from None
    except aiohttp.ClientSSLError:
        raise SetupError(
            "Cannot reach Discord: its certificate could not be checked. Update this machine's "
            "root certificates (on macOS, run Python's Install Certificates.command)."
        ) from None
    except TimeoutError:
        raise _unreachable("no answer") from None
    except (aiohttp.ClientError, ConnectionError, discord.GatewayNotFound):
        raise _unreachable("the connection failed") from None


def _unreachable(cause: str) -> SetupError:
    return SetupError(
        f"Cannot reach Discord ({cause}). Check this machine's internet connection and firewall, "
        "and https://discordstatus.com, then start the bot again."
    )
