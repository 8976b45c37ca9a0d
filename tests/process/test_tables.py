import asyncio
import itertools
import re

from tests.loopback import DM, OTHER_SERVER, USER_INSTALLED, until


async def open_table(discord, players):
    """A lobby with all of them seated, the first as its host."""
    lobby = (await players[0].slash("table")).message
    openers = await asyncio.gather(*(player.press(lobby, "Join") for player in players))
    await asyncio.gather(*(p.submit(o, "5") for p, o in zip(players, openers, strict=True)))
    await until(lambda: f"{len(players)} of 7" in discord.latest(lobby).text)
    return discord.latest(lobby)


def hand_sizes(message):
    return [len(cards.split()) for cards in re.findall(r"^`(.+) \(\d+\)`$", message.text, re.M)]


async def test_seven_presses_at_once_leave_the_newest_state(bot, discord):
    players = [discord.user(f"player{number}") for number in range(7)]
    lobby = await open_table(discord, players)
    dealt = (await players[0].press(lobby, "Deal")).message
    assert hand_sizes(dealt) == [2] * 7

    # The replies that set out first arrive last.
    discord.lag = itertools.chain([0.7, 0.6, 0.5, 0.4, 0.3, 0.2], itertools.repeat(0)).__next__
    await asyncio.gather(*(player.press(dealt, "Hit") for player in players))
    assert await bot.stop() == 0  # Now no edit is still on its way.
    assert hand_sizes(discord.latest(dealt)) == [3] * 7


async def test_a_table_deals_itself_after_a_restart(make_bot, database_url, discord, store, alice):
    bot = await make_bot(database_url=database_url).start()
    lobby = await open_table(discord, [alice])
    await bot.kill()
    await store.run("UPDATE games SET deadline = 1")
    for interaction in discord.interactions.values():
        interaction.expire()  # Only the bot's own token is left to edit with.
    await bot.start()
    await until(lambda: "Hit" in discord.latest(lobby).buttons)
    assert await store.ledger(alice) == [2_000, -500]


async def test_a_table_settles_though_its_message_was_deleted(bot, discord, store, alice):
    lobby = await open_table(discord, [alice])
    dealt = (await alice.press(lobby, "Deal")).message
    discord.delete(dealt)
    await store.run("UPDATE seats SET idle_at = 1")
    await store.run("UPDATE games SET deadline = 1")
    await until(lambda: "could not be redrawn" in bot.log)
    assert len(await store.ledger(alice)) == 3
    assert await store.run("SELECT in_play FROM players") == [0]


async def test_a_table_needs_a_server_that_has_the_bot(bot, store, alice):
    for place in (USER_INSTALLED, DM):
        refusal = (await alice.at(place).slash("table")).message
        assert refusal.is_private
        assert "server" in refusal.text
    assert await store.run("SELECT id FROM games") == []
    assert "Join" in (await alice.at(OTHER_SERVER).slash("table")).message.buttons
