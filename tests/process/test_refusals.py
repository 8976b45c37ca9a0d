"""Discord refuses an upload, forces a reply private, or lets the bot edit nothing."""

from dataclasses import replace

from tests.loopback import GROUP_DM, PRIVATE_THREAD, SERVER, USER_INSTALLED, errors, until
from tests.process.test_duels import begin, fill, notices
from tests.process.test_tables import stored


async def settled(discord, sent, words):
    """The reply, once it has these words."""
    message = (await sent).message
    await until(lambda: words in discord.latest(message).text)
    return discord.latest(message)


async def test_a_refused_upload_leaves_the_text_form(bot, discord, alice):
    for _round in range(3):
        await alice.press((await alice.slash("21", wager="1")).message, "Hold")
    board = await fill(alice, (await alice.slash("solitaire")).message)
    assert (await alice.slash("profile")).message.files
    assert (await alice.press(board, "Review")).message.files
    privacy = (await alice.slash("privacy")).message

    for error in (errors.UPLOADS_LIMITED, errors.TOO_LARGE, errors.MISSING_PERMISSIONS):
        refusal = discord.faults.refuse_uploads(error, times=3)
        profile = (await alice.slash("profile")).message
        assert set(profile.text) & set("▁▂▃▄▅▆▇█") and not profile.is_private
        review = (await alice.press(board, "Review")).message
        assert "Check the shuffle" in review.buttons and review.is_private
        export = (await alice.press(privacy, "Export my data")).message
        assert error.message in export.text and export.is_private
        assert "Here is" not in export.text
        assert refusal.hits == 3
    assert (await alice.press(export, "Try again")).message.files
    assert not any(each.is_loading for each in discord.history())


async def test_a_challenge_forced_private_is_explained_and_uses_up_nothing(
    bot, discord, store, alice
):
    bob, muted = discord.user("bob"), replace(USER_INSTALLED, forces_private=True)
    async with store.stalled():
        slow = alice.at(muted).slash("duel", opponent=bob)
        await until(lambda: slow.deferred)
    for sent in (lambda: slow, *[lambda: alice.at(muted).slash("duel", opponent=bob)] * 5):
        assert (await settled(discord, sent(), "nobody else")).labels == ["Home"]
        await stored(store, "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM duel_sides)")
    assert not slow.follow_ups
    await alice.slash("duel", opponent=bob)
    assert (await until(lambda: notices(discord)))[0].pings == {bob.id}
    assert await store.run("SELECT count(*) FROM duels WHERE ended_at IS NULL") == [1]


async def test_a_table_or_a_share_forced_private_is_explained(bot, discord, store, alice):
    muted = alice.at(replace(SERVER, forces_private=True))
    assert (await settled(discord, muted.slash("table"), "nobody else")).labels == ["Home"]
    await stored(store, "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM table_lobbies)")
    assert "Join" in (await alice.slash("table")).message.buttons

    result = await fill(muted, (await muted.slash("daily")).message)
    await settled(discord, muted.press(result, "Share"), "nobody else")
    await stored(store, "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM daily_shares)")
    shared = (await alice.press((await alice.slash("daily")).message, "Share")).message
    assert "Scored" in shared.text and not shared.is_private


async def test_an_edit_that_cannot_succeed_is_not_repeated(club, discord):
    bot = await club.start()
    for place in (GROUP_DM, USER_INSTALLED, PRIVATE_THREAD):
        alice, bob = discord.user("alice").at(place), discord.user("bob").at(place)
        public, hers, his = await begin(alice, bob)
        await fill(alice, hers)
        await until(lambda public=public: "alice is done" in discord.latest(public).text)
        discord.clock.advance(16 * 60)  # The tokens expire.
        await fill(bob, his)
        for _retry in range(3):
            discord.clock.advance(40)
            await bob.slash("help")
        await alice.press(public, "Play")
        assert "Draw" in discord.latest(public).text
    assert await bot.stop() == 0
    # Only a request can show that a private thread is closed to the bot.
    assert discord.refusals == [errors.MISSING_ACCESS]


async def test_a_message_is_redrawn_once_its_channel_is_no_longer_hidden(club, discord, alice):
    bot = await club.start()
    public, hers, _ = await begin(alice, discord.user("bob"))
    club.guild.set_bot_permissions(SERVER, view_channel=False)
    await club.go_to(0, 13)
    await fill(alice, hers)
    club.guild.set_bot_permissions(SERVER)
    await until(lambda: "alice is done" in discord.latest(public).text)
    assert await bot.stop() == 0
    assert discord.refusals == []


async def test_the_commands_declare_only_what_the_portal_allows(make_bot, discord):
    for allowed, contexts in ((0, {0, 1}), (1, {0, 1, 2})):
        discord.application["integration_types_config"] = {str(allowed): {}}
        await (await make_bot().start()).kill()
        commands = discord.commands[None]
        assert {tuple(each["integration_types"]) for each in commands} == {(allowed,)}
        assert {context for each in commands for context in each["contexts"]} == contexts
