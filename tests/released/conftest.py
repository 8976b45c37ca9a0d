from tests.bot.conftest import deletable_deferrals, env, new_bot  # noqa: F401 (fixtures)
