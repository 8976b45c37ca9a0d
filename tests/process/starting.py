from tests.loopback import TOKEN


async def failure(bot):
    """The last words of a bot that cannot start."""
    bot.spawn()
    assert await bot.exit_code() == 1
    assert "Traceback" not in bot.log
    assert "Unclosed" not in bot.log
    assert TOKEN not in bot.log
    return bot.log
