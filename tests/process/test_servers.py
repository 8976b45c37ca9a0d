"""/server through the real bot, on a Discord that works out each member's permissions."""

import asyncio
from itertools import count

import pytest

from tests.loopback import OTHER_SERVER, SERVER, USER_INSTALLED, until
from tests.loopback.messages import PATIENCE

NO_RIGHT = "You need the Manage Server permission"
FINISHED = "SELECT 1 FROM season_ends WHERE reached IS NULL"
NOISY = "@everyone **<@1>**"


def appoint(discord, user, place=SERVER):
    guild = discord.guilds[place.guild_id]
    guild.give(user, role := guild.add_role("Staff", manage_guild=True))
    return role


@pytest.fixture
def owner(discord):
    appoint(discord, user := discord.user("owner"))
    return user


async def holds(store, query):
    async with asyncio.timeout(PATIENCE):
        for _ in count():
            if await store.run(query):
                return
            await asyncio.sleep(0.01)


async def said(action):
    return (await action).message


async def test_only_a_manager_of_this_server_changes_anything(bot, discord, store, owner, alice):
    await owner.slash("server economy", mode="own")
    await alice.slash("21", wager="5")
    appoint(discord, alice, OTHER_SERVER)
    commands = {
        "show": {},
        "economy": {"mode": "shared"},
        "reset": {},
        "adjust": {"user": alice, "amount": "5", "reason": "Mine"},
        "ban": {"user": owner},
        "unban": {"user": owner},
    }
    for name, options in commands.items():
        refused = await said(alice.slash(f"server {name}", **options))
        assert (NO_RIGHT in refused.text, refused.is_private) == (True, True)
    appoint(discord, alice, USER_INSTALLED)
    refused = await said(alice.at(USER_INSTALLED).slash("server economy", mode="own"))
    assert "only in a server that has added the bot" in refused.text

    role = appoint(discord, alice)
    asked = await said(alice.slash("server reset"))
    discord.guilds[SERVER.guild_id].take(alice, role)
    assert NO_RIGHT in (await said(alice.press(asked, "Yes, end the season"))).text
    assert await store.run("SELECT kind FROM admin_actions") == ["economy"]
    assert await store.run("SELECT season FROM season_ends") == []


async def test_a_manager_runs_an_economy_and_a_season(bot, discord, store, owner):
    member = discord.user(NOISY)
    assert "shared economy" in (await said(owner.slash("server reset"))).text
    rules = {"start": "100", "limit": "25", "rounds": 9, "season": "weekly"}
    await owner.slash("server economy", mode="own", **rules)
    refused = await said(owner.slash("server economy", mode="own", start="0"))
    assert "from $1.00 to $1,000,000.00" in refused.text
    saved = await said(owner.slash("server economy", mode="own", rounds=1))
    assert saved.is_private
    assert all(part in saved.text for part in ("$100.00", "$25.00", "Seasons are weekly"))

    assert "Bankroll $95.00" in (await said(member.slash("21", wager="5"))).text
    adjusted = await said(owner.slash("server adjust", user=member, amount="-2.50", reason=NOISY))
    assert "now $92.50" in adjusted.text
    statement = await said(member.slash("bankroll"))
    assert "By owner" in statement.text

    asked = await said(owner.slash("server reset"))
    assert "season has ended" in (await said(owner.press(asked, "Yes, end the season"))).text
    assert "already ended" in (await said(owner.press(asked, "Yes, end the season"))).text
    await holds(store, FINISHED)
    assert "allows 1 round a day" in (await said(member.slash("21", wager="5"))).text
    board = await said(member.slash("leaderboard"))
    past = await said(member.press(board, "Past seasons"))
    assert "own bankrolls. The season ends" in board.text
    assert "#1" in past.text
    assert "Nobody is here yet." in (await said(member.press(past, "Leaderboard"))).text

    banned = await said(owner.slash("server ban", user=member))
    assert "You are banned" in (await said(member.slash("solitaire"))).text
    shown = await said(owner.slash("server show"))
    assert shown.is_private
    for part in ("1 member is banned", "owner banned", "owner ended the season", "$2.50"):
        assert part in shown.text
    for message in (adjusted, statement, past, banned, shown):
        assert "everyone" in message.text
        assert not any(raw in message.text for raw in ("@everyone", "<@1>", "**<"))
    assert "play here again" in (await said(owner.slash("server unban", user=member))).text


async def test_a_table_shows_that_the_season_has_ended_its_round(bot, discord, owner, alice):
    await owner.slash("server economy", mode="own")
    lobby = await said(alice.slash("table"))
    await alice.submit(await alice.press(lobby, "Join"), "5")
    await alice.press(discord.latest(lobby), "Deal")
    assert "Hold" in discord.latest(lobby).buttons
    await owner.press(await said(owner.slash("server reset")), "Yes, end the season")
    await until(lambda: "Play again" in discord.latest(lobby).buttons)


async def test_a_season_that_a_kill_interrupts_ends_once(bot, store, owner, discord):
    await owner.slash("server economy", mode="own", season="monthly")
    for number in range(30):
        await discord.user(f"player{number}").slash("21", wager="5")
    await bot.kill()
    await store.run("UPDATE timers SET due_at = 1 WHERE name = 'season.end'")
    for stage in ("SELECT 1 FROM season_ends", "SELECT 1 FROM seats WHERE payout >= 0", FINISHED):
        await bot.start()
        await holds(store, stage)
        await bot.kill()
    assert await store.run("SELECT season FROM season_ends") == [1]
    assert await store.run("SELECT count(*) FROM ledger WHERE kind = 'season'") == [30]
    (leaders,) = await store.run("SELECT count(*) FROM season_leaders")
    assert leaders >= 10  # more, if there is a tie for tenth place
