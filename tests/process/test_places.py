"""Playing in each kind of place, and over a poor connection."""

import pytest

from tests.loopback import (
    COMMANDS_ONLY,
    DM,
    GROUP_DM,
    OTHER_SERVER,
    PRIVATE_THREAD,
    SERVER,
    USER_INSTALLED,
)
from tests.process.screens import bankroll, bankroll_after

pytestmark = pytest.mark.usefixtures("bot")


async def test_a_round_needs_only_its_interactions_wherever_it_is_played(discord):
    discord.faults.refuse_edits()
    for place in (DM, GROUP_DM, USER_INSTALLED, COMMANDS_ONLY, PRIVATE_THREAD):
        player = discord.user("player").at(place)
        dealt = (await player.slash("21", wager="5")).message
        finished = (await player.press(dealt, "Hold")).message
        assert discord.history(place) == [finished]
        assert bankroll(finished) == bankroll_after(finished, 500)
    assert discord.refusals == []


async def test_each_servers_board_shows_only_those_who_played_there(discord, alice):
    bob = discord.user("bob").at(OTHER_SERVER)
    for player in (alice, bob):
        await player.press((await player.slash("21", wager="5")).message, "Hold")
    for player, stranger in ((alice, bob), (bob, alice)):
        board = (await player.slash("leaderboard")).message
        assert player.name in board.text
        assert stranger.name not in board.text


async def test_a_slow_discord_gets_one_answer_to_each_interaction(discord, store, alice):
    discord.lag = lambda: 2.7  # longer than the bot waits before it defers
    dealt = (await alice.slash("21", wager="5")).message
    assert discord.history(SERVER) == [dealt]
    assert await store.ledger(alice) == [2_000, -500]
    assert discord.refusals == []


async def test_play_goes_on_when_the_gateway_comes_back(discord, alice):
    dealt = (await alice.slash("21", wager="5")).message
    await discord.gateway.go_down(resumable=True)
    await discord.gateway.come_back()
    finished = (await alice.press(dealt, "Hold")).message
    assert bankroll(finished) == bankroll_after(finished, 500)
