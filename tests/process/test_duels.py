"""Duels in each kind of place, across restarts, and without their message."""

from functools import partial

from core.days import DAY
from tests.loopback import DM, GROUP_DM, SERVER, USER_INSTALLED, until


def notices(discord, place=SERVER):
    return [each for each in discord.history(place) if not (each.is_v2 or each.is_loading)]


async def answer(sent):
    """The private message that follows a press of Play."""
    interaction = await sent
    await until(lambda: interaction.follow_ups)
    return interaction.follow_ups[-1]


async def fill(player, board, slots=range(1, 17)):
    for slot in slots:
        board = (await player.press(board, str(slot))).message
    return board


async def begin(alice, bob):
    """The public message, and each player's board."""
    told = partial(notices, alice.discord, alice.place)
    earlier = len(told())
    challenge = (await alice.slash("duel", opponent=bob)).message
    await until(lambda: told()[earlier:])
    public = (await bob.press(challenge, "Accept")).message
    await until(lambda: told()[earlier + 1 :])
    return public, *[await answer(each.press(public, "Play")) for each in (alice, bob)]


async def test_where_the_bot_cannot_edit_the_next_press_shows_the_result(bot, discord):
    for place in (GROUP_DM, USER_INSTALLED):
        alice, bob = discord.user("alice").at(place), discord.user("bob").at(place)
        public, hers, his = await begin(alice, bob)
        assert hers.is_private and not public.is_private
        await fill(alice, hers)
        await until(lambda public=public: "alice is done" in discord.latest(public).text)
        for interaction in discord.interactions.values():
            interaction.expire()
        await fill(bob, his)
        assert "Draw" not in discord.latest(public).text
        await alice.press(public, "Play")
        assert "Draw" in discord.latest(public).text
        again = (await bob.press(discord.latest(public), "Rematch")).message
        assert "Accept" in again.buttons and not again.is_private


async def test_a_challenge_pings_only_its_opponent_and_only_once(bot, discord, alice):
    bob = discord.user("bob", nick=f"<@{alice.id}> @everyone")
    for who, opponent in ((alice, bob), (alice, bob), (bob, alice)):
        assert (await who.slash("duel", opponent=opponent)).message.pings == set()
    await until(lambda: notices(discord))
    robot = discord.user("robot", is_bot=True)
    assert "Regular" in (await alice.slash("duel", opponent=robot)).message.buttons
    assert "Nobody else" in (await alice.at(DM).slash("duel")).message.text
    assert [each.pings for each in notices(discord)] == [{bob.id}]


async def test_a_deferred_challenge_still_pings_and_is_kept_up_to_date(bot, discord, store, alice):
    bob = discord.user("bob")
    async with store.stalled():
        slow = alice.slash("duel", opponent=bob)
        await until(lambda: slow.deferred)
    challenge = (await slow).message
    assert (await until(lambda: notices(discord)))[0].pings == {bob.id}
    public = (await bob.press(challenge, "Accept")).message
    await fill(alice, await answer(alice.press(public, "Play")))
    await until(lambda: "alice is done" in discord.latest(challenge).text)


async def test_outside_the_card_room_no_challenge_is_made(club, discord, store, alice):
    bob = discord.user("bob")
    await club.start()
    public, *boards = await begin(alice, bob)
    await club.manage("channel", channel=club.room)
    for player, board in zip((alice, bob), boards, strict=True):
        await fill(player, board)
    await until(lambda: "Rematch" in discord.latest(public).buttons)

    carol = discord.user("carol")
    for sent in (alice.slash("duel", opponent=carol), bob.press(discord.latest(public), "Rematch")):
        pointer = (await sent).message
        assert pointer.is_private
        assert f"<#{club.room.channel_id}>" in pointer.text
    assert await store.run("SELECT count(*) FROM duels") == [1]
    challenge = (await alice.at(club.room).slash("duel", opponent=carol)).message
    assert not challenge.is_private
    assert (await until(lambda: notices(discord, club.room)))[0].pings == {carol.id}


async def test_a_duel_survives_a_restart_at_each_stage(bot, discord, store, alice):
    async def restart():
        await bot.kill()
        for interaction in discord.interactions.values():
            interaction.expire()
        await bot.start()

    bob = discord.user("bob")
    challenge = (await alice.slash("duel")).message
    await restart()
    public = (await bob.press(challenge, "Accept")).message
    await fill(alice, await answer(alice.press(public, "Play")))
    await fill(bob, await answer(bob.press(public, "Play")), range(1, 9))
    await restart()
    await fill(bob, await answer(bob.press(public, "Play")), range(9, 17))
    await restart()  # perhaps before the duel is decided, or before its message is edited
    await until(lambda: "Draw" in discord.latest(public).text)
    assert await store.run("SELECT draws + wins + losses FROM duel_ratings") == [1, 1]

    public, hers, his = await begin(alice, bob)
    await fill(alice, hers)
    await fill(bob, his, [1])
    await store.run(f"UPDATE duels SET due_at = due_at - {DAY}")
    await store.run(f"UPDATE timers SET due_at = due_at - {DAY} WHERE name = 'duel.due'")
    await restart()
    await until(lambda: "alice wins" in discord.latest(public).text)
    assert await store.run("SELECT draws + wins + losses FROM duel_ratings") == [2, 2]


async def test_a_duel_is_played_to_its_end_though_its_message_was_deleted(bot, discord, alice):
    bob = discord.user("bob")
    public, hers, _ = await begin(alice, bob)
    discord.delete(public)
    await fill(alice, hers)
    page = (await bob.choose((await bob.slash("help")).message, "Duels")).message
    listed = (await bob.press(page, "My duels")).message
    private = (await bob.choose(listed, "1. alice")).message
    ended = await fill(bob, (await bob.press(private, "Play")).message)
    assert "Draw" in ended.text
    assert not any("Draw" in each.text and not each.is_private for each in discord.history(SERVER))


async def test_a_slow_challenge_from_the_list_is_edited_in_its_own_message(bot, discord, store):
    alice = discord.user("alice").at(GROUP_DM)
    listed = (await alice.choose((await alice.slash("play")).message, "Duels")).message
    async with store.stalled():
        press = alice.press(listed, "Challenge anyone")
        await until(lambda: press.deferred)
    public = await answer(press)
    other = (await alice.choose((await alice.slash("play")).message, "Duels")).message
    await alice.press((await alice.choose(other, "1. Anyone")).message, "Cancel")
    await until(lambda: "cancelled" in discord.latest(public).text)
    assert "Your duels" in discord.latest(listed).text
