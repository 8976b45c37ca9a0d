"""`twentyone`, with discord.py pointed at the loopback server named by LOOPBACK_DISCORD."""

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


if __name__ == "__main__":
    point_at_loopback()
    from bot.cli.main import app

    app(prog_name="twentyone")
