"""Serving /healthz and /metrics. It shares the bot's event loop, so a frozen bot is silent."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.framework.features import FeatureBot
from bot.monitoring import health, metrics
from core.errors import SetupError

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(bot: FeatureBot, host: str, port: int) -> AsyncIterator[None]:
    registry = metrics.watch(bot)

    async def show_health(request: web.Request) -> web.Response:
        parts = await health.check(bot)
        text = "".join(f"{name}: {'ok' if is_ok else 'FAILED'}\n" for name, is_ok in parts.items())
        return web.Response(text=text, status=200 if all(parts.values()) else 503)

    async def show_metrics(request: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(registry), headers=headers)

    site = web.Application()
    site.add_routes([web.get("/healthz", show_health), web.get("/metrics", show_metrics)])
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(
                f"Cannot listen on port {port} of {host}: {error.strerror}. "
                "Choose another HEALTH_PORT or HEALTH_HOST."
            ) from None
        log.info("Serving /healthz and /metrics on port %d of %s", port, host)
        yield
    finally:
        await runner.cleanup()
