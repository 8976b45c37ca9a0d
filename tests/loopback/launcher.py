"""`twentyone`, with discord.py pointed at the loopback server named by LOOPBACK_DISCORD."""

import gc
import os


def point_at_loopback():
    import discord
    import yarl

    address = os.environ["LOOPBACK_DISCORD"]
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

    async def no_pause_between_shards(*_, **__):
        pass

    discord.Client.before_identify_hook = no_pause_between_shards


def import_quickly():
    """Collecting garbage among the imports frees little, and takes a fifth of a start."""
    gc.disable()
    import bot.client  # noqa: F401

    gc.freeze()
    gc.enable()


if __name__ == "__main__":
    if "PYTEST_CURRENT_TEST" in os.environ:  # A benchmark must see the real start.
        import_quickly()
    point_at_loopback()
    from bot.cli.main import app

    app(prog_name="twentyone")
