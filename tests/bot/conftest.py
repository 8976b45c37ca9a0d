"""The real bot inside simcord, with a server and two people in it."""

import discord
import pytest
import simcord

from bot.settings import Settings
from bot.simulated import SimulatedBot
from tests.bot.people import Person


@pytest.fixture
def new_bot(app):
    settings = Settings(_env_file=None, host_contact="host@example.com", shard_count=1)
    return lambda: SimulatedBot(app, settings)


@pytest.fixture
def deletable_deferrals(monkeypatch):
    """simcord lets no follow-up come after a deleted deferral, unless that was filled in first."""
    delete = discord.Interaction.delete_original_response

    async def fill_in_and_delete(interaction):
        await interaction.edit_original_response(content="…")
        await delete(interaction)

    monkeypatch.setattr(discord.Interaction, "delete_original_response", fill_in_and_delete)


@pytest.fixture
async def env(new_bot, deletable_deferrals, no_faults):
    # Not `simcord.run`, whose exit needs the context that its entry had.
    running = simcord.Env(new_bot(), settle_timeout=60)
    await running.start()
    yield running
    await running.shutdown()
    running.raise_errors()


@pytest.fixture
def newcomer(env):
    """`newcomer("Carol")` joins the server."""
    guild = env.create_guild()
    channel = guild.create_text_channel("games")

    def join(name, nick=None):
        user = env.create_user("user", global_name=name)
        return Person(user, guild.add_member(user, nick=nick), channel)

    return join


@pytest.fixture
def alice(newcomer):
    return newcomer("Alice")


@pytest.fixture
def bob(newcomer):
    return newcomer("Bob")
