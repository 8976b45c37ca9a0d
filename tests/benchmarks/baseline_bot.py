"""The least that discord.py can do to look like the real bot: no rules and no storage.

It replays two messages that the real bot sent, from the JSON file named on the command line.
Their views are built once, so a press costs it only what discord.py itself spends.
"""

import json
import os
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import discord
from discord.components import _component_factory


def prepared(message):
    components = [_component_factory(each) for each in message["components"]]
    view = discord.ui.LayoutView.from_message(SimpleNamespace(components=components), timeout=None)
    view.stop()
    return {"view": view}


def main():
    runpy.run_path(str(Path(__file__).parents[1] / "loopback/launcher.py"))["point_at_loopback"]()
    dealt, held = map(prepared, json.loads(Path(sys.argv[1]).read_text()))
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command(name="21")
    async def deal(interaction: discord.Interaction, wager: str):
        await interaction.response.send_message(**dealt)

    @client.event
    async def setup_hook():
        await tree.sync()

    @client.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.component:
            is_hold = interaction.data["custom_id"].startswith("21.hold")
            await interaction.response.edit_message(**(held if is_hold else dealt))

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
