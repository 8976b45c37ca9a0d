"""A plain discord.py bot that answers with the messages of a round of 21.

It builds each one with `discord.ui`. It has no rules and stores nothing, so the cards never change.
"""

import os
import runpy
from pathlib import Path

import discord
from discord import ui

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


class Round(ui.LayoutView):
    def __init__(self, interaction, *, is_over):
        super().__init__(timeout=None)
        user = interaction.user
        dealer, status, colour = (
            ("AH QC (21)", "You lose $0.02.", discord.Colour.red())
            if is_over
            else ("?? QC", "Hit or hold?", discord.Colour.blurple())
        )
        text = (
            f"**{user.display_name} · Game of 21**\n"
            f"```\nDealer  {dealer}\nYou     QH 7S (17)\n```\n"
            f"The dealer holds.\n**{status}**\nWager $0.02 · Bankroll $19.98"
        )

        def button(label, style=discord.ButtonStyle.secondary):
            custom_id = f"{label}:{user.id}:{interaction.id}"
            return ui.Button(label=label, style=style, custom_id=custom_id)

        primary = discord.ButtonStyle.primary
        self.add_item(ui.Container(ui.TextDisplay(text), accent_colour=colour))
        if is_over:
            self.add_item(ui.ActionRow(button("Review"), button("Change wager"), button("Home")))
            self.add_item(ui.ActionRow(button("Play again", primary)))
        else:
            self.add_item(ui.ActionRow(button("Hit", primary), button("Hold", primary)))
            self.add_item(ui.ActionRow(button("Hint")))
        self.stop()  # or discord.py would store the view


@tree.command(name="21")
async def deal(interaction: discord.Interaction, wager: str):
    await interaction.response.send_message(view=Round(interaction, is_over=False))


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        is_over = interaction.data["custom_id"].startswith("Hold:")
        await interaction.response.edit_message(view=Round(interaction, is_over=is_over))


@client.event
async def setup_hook():
    await tree.sync()


if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).parents[1] / "loopback/launcher.py"))["point_at_loopback"]()
    client.run(os.environ["DISCORD_TOKEN"])
