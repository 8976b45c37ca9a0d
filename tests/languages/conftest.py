from tests.process.conftest import discord, make_bot  # noqa: F401 (fixtures)
