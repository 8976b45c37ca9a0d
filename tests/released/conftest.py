from tests.bot.conftest import env, new_bot  # noqa: F401 (fixtures)
