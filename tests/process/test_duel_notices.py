"""Each notice of a duel is sent once, in every kind of place, and one that cannot be is let go."""

import asyncio
from dataclasses import replace

import pytest

from bot.framework.languages import speaking
from core.modes import duel
from core.runtime.app import Caller
from core.translation import _
from tests.faults.scenes import on_postgres
from tests.loopback import (
    COMMANDS_ONLY,
    GROUP_DM,
    OTHER_SERVER,
    PRIVATE_THREAD,
    SERVER,
    USER_INSTALLED,
    errors,
    until,
)
from tests.process.test_duels import answer, begin, fill, notices
from tests.process.test_tables import stored

NONE_OPEN = "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM duels WHERE ended_at IS NULL)"


async def pinged(discord, place, count):
    """Whom each notice has pinged, once there are this many."""
    await until(lambda: len(notices(discord, place)) >= count)
    return [each.pings for each in notices(discord, place)]


async def home_text(user):
    return (await user.slash("play")).message.text


async def test_each_step_pings_whoever_waits_once_in_any_place(bot, discord):
    places = SERVER, GROUP_DM, USER_INSTALLED, COMMANDS_ONLY, PRIVATE_THREAD
    for place in places:
        alice = discord.user("alice").at(place)
        bob = discord.user("bob", nick=f"<@{alice.id}> @everyone").at(place)
        challenge = (await alice.slash("duel", opponent=bob)).message
        assert await pinged(discord, place, 1) == [{bob.id}]
        await asyncio.gather(bob.press(challenge, "Accept"), bob.press(challenge, "Accept"))
        assert await pinged(discord, place, 2) == [{bob.id}, {alice.id}]
        await fill(alice, (await alice.press(notices(discord, place)[1], "Play")).message)
        his = await answer(bob.press(discord.latest(challenge), "Play"))
        his = await fill(bob, his, range(1, 16))
        discord.clock.advance(16 * 60)  # Every earlier token expires.
        for last in await asyncio.gather(bob.press(his, "16"), bob.press(his, "16")):
            assert "Draw" in last.message.text
        assert await pinged(discord, place, 3) == [{bob.id}, {alice.id}, {alice.id}]
        result = (await alice.press(notices(discord, place)[2], "Result")).message
        assert result.is_private and "Draw" in result.text
        assert not discord.dms(alice) and not discord.dms(bob)
    await bot.kill()
    await bot.start()
    await alice.slash("help")
    assert await bot.stop() == 0
    assert [len(notices(discord, place)) for place in places] == [3] * len(places)
    assert not any(each.is_private for place in places for each in notices(discord, place))


async def test_a_notice_left_by_a_crash_is_sent_by_the_next_start(club, discord, alice):
    bob = discord.user("bob")
    callers = [Caller(each.id, each.name, SERVER.guild_id) for each in (alice, bob)]
    made = await duel.challenge(club.app, callers[0], SERVER.channel_id)
    await duel.accept(club.app, callers[1], made.id)
    for _start in range(2):
        bot = await club.start()
        assert await pinged(discord, SERVER, 1) == [{alice.id}]
        await bot.kill()
    assert len(notices(discord)) == 1


@on_postgres
async def test_two_processes_send_each_notice_once(club, discord, alice):
    """Bob plays his board in a server that the other process has."""
    bots = [
        await club.start(place, shard_count=2, shard_ids=str(shard))
        for shard, place in enumerate((SERVER, OTHER_SERVER))
    ]
    bob = discord.user("bob")
    _public, hers, his = await begin(alice, bob)
    await fill(alice, hers)
    his = await fill(bob, his, range(1, 16))
    home = (await bob.at(OTHER_SERVER).slash("play")).message
    elsewhere = (await bob.press(home, "Duel with alice")).message
    await asyncio.gather(bob.press(elsewhere, "16"), bob.press(his, "16"))
    await pinged(discord, SERVER, 3)

    _public, hers, _his = await begin(alice, bob)
    await fill(alice, hers)
    home = (await bob.at(OTHER_SERVER).slash("play")).message
    await fill(bob, (await bob.press(home, "Duel with alice")).message)
    await pinged(discord, SERVER, 6)
    assert [await each.stop() for each in bots] == [0, 0]
    assert await pinged(discord, SERVER, 6) == [{bob.id}, {alice.id}, {alice.id}] * 2
    assert notices(discord, OTHER_SERVER) == []


@on_postgres
@pytest.mark.parametrize("where", [USER_INSTALLED, COMMANDS_ONLY], ids=["user", "commands"])
async def test_a_process_that_cannot_post_leaves_a_notice_to_the_next_press(club, discord, where):
    servers = SERVER, OTHER_SERVER
    for shard, place in enumerate(servers):
        await club.start(place, shard_count=2, shard_ids=str(shard))
    on_other_shard = servers[1 - (where.guild_id >> 22) % 2]
    alice, bob = (discord.user(name).at(where) for name in ("alice", "bob"))
    public, hers, _his = await begin(alice, bob)
    await fill(alice, hers)
    home = (await bob.at(on_other_shard).slash("play")).message
    await fill(bob, (await bob.press(home, "Duel with alice")).message)
    await asyncio.sleep(1)  # for that process to try, if it were going to
    await bob.at(where).press(public, "Play")
    assert await pinged(discord, where, 3) == [{bob.id}, {alice.id}, {alice.id}]


async def test_a_deadline_is_told_where_the_bot_can_post_and_waits_for_a_press_elsewhere(
    club, discord, store
):
    bot, played = await club.start(), {}
    for place in (SERVER, GROUP_DM, USER_INSTALLED):
        alice, bob = discord.user("alice").at(place), discord.user("bob").at(place)
        public, hers, _his = await begin(alice, bob)
        await fill(alice, hers)
        await until(lambda public=public: "alice is done" in discord.latest(public).text)
        played[place] = alice, bob, public
    await club.go_to(1, 13)
    await stored(store, NONE_OPEN)
    assert (await pinged(discord, SERVER, 3))[-1] == {played[SERVER][0].id}

    for place in (GROUP_DM, USER_INSTALLED):
        alice, bob, public = played[place]
        assert "Your duel with bob has ended" in await home_text(alice)
        assert len(notices(discord, place)) == 2
        await bob.press(public, "Play")
        assert (await pinged(discord, place, 3))[-1] == {alice.id}
    assert await bot.stop() == 0
    assert discord.refusals == []


@pytest.mark.parametrize("error", [errors.MISSING_PERMISSIONS, errors.UNKNOWN_CHANNEL])
async def test_a_refused_notice_changes_nothing_and_is_not_repeated(bot, discord, alice, error):
    bob, refusal = discord.user("bob"), discord.faults.refuse_posts(error)
    challenge = (await alice.slash("duel", opponent=bob)).message
    await until(lambda: refusal.hits == 1)
    assert "alice challenges you" in await home_text(bob)
    public = (await bob.press(challenge, "Accept")).message
    await until(lambda: refusal.hits == 2)
    assert "A duel with bob" in await home_text(alice)
    for user in (alice, bob):
        await fill(user, await answer(user.press(public, "Play")))
    await until(lambda: refusal.hits == 3)
    discord.clock.advance(60)
    assert "Your duel with bob has ended" in await home_text(alice)
    assert "Draw" in (await bob.press(public, "Play")).message.text
    assert await bot.stop() == 0
    assert (refusal.hits, notices(discord)) == (3, [])


async def test_a_post_whose_answer_is_lost_appears_once(bot, discord, alice):
    bob, fault = discord.user("bob"), discord.faults.refuse_posts(times=1, takes_effect=True)
    await alice.slash("duel", opponent=bob)
    await until(lambda: fault.hits)
    assert await bot.stop() == 0
    assert await pinged(discord, SERVER, 1) == [{bob.id}]


async def test_where_the_bot_may_not_post_it_follows_up_instead(club, discord, alice):
    await club.start()
    club.guild.set_bot_permissions(SERVER, send_messages=False)
    await alice.slash("help")
    bob = discord.user("bob")
    challenge = await alice.slash("duel", opponent=bob)
    assert await pinged(discord, SERVER, 1) == [{bob.id}]
    assert (len(challenge.follow_ups), discord.refusals) == (1, [])


async def test_a_notice_that_a_server_makes_private_is_taken_back(bot, discord):
    alice, bob = (discord.user(name).at(USER_INSTALLED) for name in ("alice", "bob"))
    challenge = (await alice.slash("duel")).message
    muted = replace(challenge, place=replace(USER_INSTALLED, forces_private=True))
    press = await bob.press(muted, "Accept")
    await until(lambda: press.follow_ups and not notices(discord, USER_INSTALLED))
    assert "A duel with bob" in await home_text(alice)


async def test_a_notice_is_in_the_servers_language(club, discord):
    club.guild.locale = "fr"
    await club.start()
    alice, bob = (discord.user(name, locale="de") for name in ("alice", "bob"))
    challenge = (await alice.slash("duel")).message
    await bob.press(challenge, challenge.labels[0])
    (notice,) = await until(lambda: notices(discord))
    with speaking("fr"):
        assert notice.labels == [_("Play")] != ["Play"]
