"""The ways to a duel's board and result: its notices, home, the list of duels and the history."""

import pytest

from core.days import DAY
from core.errors import Unavailable
from core.modes import duel
from core.runtime.app import Caller
from tests.bot.people import labels
from tests.duels import DECK, HIGH, HIGH_SCORE, LOW, LOW_SCORE, won_by
from tests.support import GUILD, player


def notices(person):
    sent = person.channel.history()
    return [each for each in sent if each.content.startswith(f"<@{person.id}>")]


@pytest.fixture
async def playing(alice, bob, stack):
    stack(DECK)
    return await bob.press(await alice.slash("duel", opponent=bob.member), "Accept")


@pytest.fixture
async def ended(alice, bob, playing):
    """The last board of a duel that Alice finished first, and won."""
    await alice.fill(await alice.press(playing, "Play"), HIGH)
    return await bob.fill(await bob.press(playing, "Play"), LOW)


async def test_a_whole_duel_can_be_played_from_its_notices(alice, bob, newcomer, stack):
    stack(DECK)
    public = await alice.slash("duel", opponent=bob.member)
    (challenge,) = notices(bob)
    assert "Alice challenges you" in challenge.content
    his = await bob.press(await bob.press(challenge, "See the challenge"), "Accept")

    (acceptance,) = notices(alice)
    assert "Bob has accepted" in acceptance.content
    looking_on = await newcomer("Carol").press(acceptance, "Play")
    assert looking_on.ephemeral and "Card to place" not in looking_on.text
    hers = await alice.press(acceptance, "Play")
    assert hers.ephemeral
    await alice.fill(hers, HIGH)
    await bob.fill(await bob.press(his, "Play"), LOW)

    _, result = notices(alice)
    assert result.content.endswith("Your duel with Bob is over. Alice won.")
    assert (await alice.press(result, "Result")).text == public.text
    assert [each.content for each in notices(bob)] == [challenge.content]


async def test_the_second_to_finish_sees_the_result_on_their_board(ended):
    assert ended.ephemeral and ended.text.count("AH") == 2
    assert f"Game over! You scored {LOW_SCORE} points.**\n**Alice wins!**" in ended.text
    assert labels(ended) == ["Rematch", "Review", "Check the shuffle", "Home"]


async def test_home_keeps_a_result_until_it_is_opened(alice, bob, ended):
    assert "has ended" not in (await bob.slash("play")).text
    for _ in range(2):
        home = await alice.slash("play")
        assert "- Your duel with Bob has ended" in home.text
    result = await alice.press(home, "Duel result: Bob")
    assert "**Alice wins!**" in result.text
    assert "has ended" not in (await alice.press(result, "Home")).text


async def test_home_keeps_a_result_that_the_last_board_could_not_show(
    alice, bob, playing, monkeypatch
):
    await alice.fill(await alice.press(playing, "Play"), HIGH)
    board = await bob.press(playing, "Play")
    failures = [Unavailable("down")]

    async def see_unless_down(*args, see=duel.see):
        if failures:
            raise failures.pop()
        return await see(*args)

    monkeypatch.setattr(duel, "see", see_unless_down)
    assert "Alice wins" not in (await bob.fill(board, LOW)).text
    assert "Your duel with Alice has ended" in (await bob.slash("play")).text


async def test_an_ended_duel_is_in_the_list_and_the_history(alice, ended, clock):
    clock.advance(7 * DAY)
    home = await alice.slash("play")
    assert "has ended" not in home.text
    listed = await alice.choose(home, "Duels")
    assert f"1. **Bob** · won {HIGH_SCORE} to {LOW_SCORE}" in listed.text
    for menu, entry in ((listed, "1. Bob"), (await alice.slash("history"), "#1 Duel")):
        result = await alice.choose(menu, entry)
        assert result.ephemeral and result.text.count("AH") == 2
    compared = await alice.press(result, "Review")
    assert "Result: won" in (await alice.press(compared, "My moves")).text


async def test_at_the_deadline_the_one_who_finished_is_told(env, alice, bob, playing, clock):
    await bob.fill(await bob.press(playing, "Play"))
    clock.advance(DAY)
    await env.advance_time(2)
    assert notices(bob)[-1].content.endswith("Your duel with Alice is over. Bob won.")
    assert len(notices(alice)) == 1
    assert "Unrated: a duel counts only if both players place a card." in playing.text
    assert "Rating" not in playing.text
    assert "Your duel with Bob has ended" in (await alice.slash("play")).text


async def test_giving_up_second_shows_the_result_and_tells_the_first(alice, bob, playing):
    for person in (bob, alice):
        asked = await person.press(await person.press(playing, "Play"), "Give up")
        last = await person.press(asked, "Yes, give up")
    assert "**Void.**" in last.text
    assert notices(bob)[-1].content.endswith("Your duel with Alice is void.")
    assert len(notices(alice)) == 1


async def test_a_rematch_and_its_acceptance_are_told(alice, bob, ended):
    await bob.press(ended, "Rematch")
    assert "Bob challenges you" in notices(alice)[-1].content
    await alice.press(await alice.press(notices(alice)[-2], "Result"), "Rematch")
    assert "Alice has accepted" in notices(bob)[-1].content


async def test_a_player_is_told_what_the_rating_board_still_needs(env, app, alice, clock):
    async def told(words):
        shown = await alice.slash("leaderboard", board="rating"), await alice.slash("profile")
        return [words in each.text for each in shown]

    assert await told("at least 3 different people") == [True, False]
    her = Caller(alice.id, "Alice", GUILD)
    for number in (1, 1, 2):
        await won_by(app, her, player(number))
    assert all(await told("2 more rated duels. The rating board needs a rated duel against 1 more"))
    for number in (2, 3):
        await won_by(app, her, player(number))
    assert not any(await told("needs"))
    clock.advance(90 * DAY)
    await env.advance_time(2)
    assert all(await told("needs a rated duel in the last 90 days"))
