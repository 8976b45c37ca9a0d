from core.coaching import grading
from core.modes import solo21
from tests.bot.people import labels
from tests.support import LOSE, WIN, dump, hold_a_round, player


async def crowd(app, alice, stack):
    stack(WIN)
    for n in range(12):
        await hold_a_round(app, player(n, alice.member.guild.id), str(min(n + 1, 11)))
    stack(LOSE)
    await alice.hold_a_round()


async def test_paging_and_switching_across_a_restart(env, new_bot, app, alice, stack):
    await crowd(app, alice, stack)
    board = await alice.slash("leaderboard")
    rows = board.text.split("\n")[1:11]
    assert rows[:3] == ["`#1   $36.50` Nick 10", "`#1   $36.50` Nick 11", "`#3   $35.00` Nick 9"]
    assert "Your rank: **#13** with $15.00" in board.text
    await env.restart_bot(new_bot())
    assert (await alice.press(board, "Next")).id == board.id
    assert "`#13  $15.00` **Alice**" in board.text
    await alice.choose(board, "Winning run")
    assert "Win a round of /21 to get on this board." in board.text
    await alice.press(board, "Global")
    assert "`#1  1 win` Player 0" in board.text


async def test_someone_else_gets_a_private_copy(app, alice, bob, stack):
    await crowd(app, alice, stack)
    board = await alice.slash("leaderboard")
    before = board.text
    copy = await bob.press(board, "Next")
    assert (copy.ephemeral, board.text) == (True, before)
    assert (await bob.press(copy, "Previous")).id == copy.id


async def test_a_dm_has_only_the_global_board(alice):
    board = (await alice.user.slash("leaderboard", scope="server")).response
    assert "global" in board.text
    assert "Play a round of /21 to get on this board." in board.text
    assert labels(board) == ["Home"]


async def test_the_board_shows_the_last_name_seen_even_with_an_empty_cache(
    env, new_bot, alice, bob
):
    await alice.hold_a_round()
    env.backend.get_guild(alice.member.guild.id).members[alice.id].nick = "Ace"
    await alice.slash("bankroll")
    await env.restart_bot(new_bot())
    assert "` Ace\n" in (await bob.slash("leaderboard")).text
    assert "` Alice\n" in (await bob.slash("leaderboard", scope="global")).text


async def test_a_hostile_name_is_text_and_pings_nobody(newcomer, bob):
    await newcomer("```@everyone").hold_a_round()
    board = await bob.slash("leaderboard")
    assert "\\`\\`\\`@\u200beveryone" in board.text
    assert not board.message.mention_everyone


async def test_a_profile_by_command_and_by_right_click(app, alice, bob, stack):
    for cards in (WIN, WIN, LOSE):
        stack(cards)
        await alice.hold_a_round()
    await grading.grade_all(app)
    shown = (await bob.slash("profile", user=alice.member)).text
    for line in (
        "Bankroll $30.00 · Peak $35.00",
        "Won 2 · Tied 0 · Lost 1",
        "Net +$10.00 · Biggest win $7.50",
        "Winning run 0 · Longest 2",
        "Bankroll\u00a0#1",
    ):
        assert line in shown
    clicked = await bob.member.context_menu(bob.channel, "Profile", alice.member)
    assert clicked.response.text == shown


async def test_looking_creates_no_account(app, alice, bob):
    await solo21.deal(app, player(1), "1")
    before = await dump(app)
    assert "has not played yet" in (await alice.slash("profile", user=bob.member)).text
    for command in ("profile", "leaderboard", "bankroll", "history", "privacy", "21", "rebuy"):
        await alice.slash(command)
    assert await dump(app) == before
