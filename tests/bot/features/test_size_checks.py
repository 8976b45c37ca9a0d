"""Each check of a screen's size passes a small screen and fails one of 9,000 characters."""

import discord
import pytest

from bot.framework import render
from bot.framework.screen import Screen
from tests.bot.features.test_card_room_limits import assert_fits_a_post
from tests.bot.features.test_limits import assert_fits
from tests.bot.features.test_solitaire_limits import assert_fits_a_frame
from tests.languages.test_samples import problems

SMALL = Screen("```\nx\n```", title="x")
TOO_LARGE = pytest.mark.parametrize(
    "large",
    [
        Screen(SMALL.text + "x" * 9_000),
        Screen(SMALL.text + "x" * 9_000, title="x"),
        Screen(SMALL.text, title="x" * 9_000),
    ],
    ids=["plain", "framed", "title"],
)


@TOO_LARGE
@pytest.mark.parametrize("check", [assert_fits, assert_fits_a_frame, assert_fits_a_post])
async def test_the_assertions(check, large):
    check(SMALL)
    with pytest.raises(AssertionError):
        check(large)


@TOO_LARGE
async def test_the_limits_of_the_loopback_discord(large):
    assert list(problems(SMALL)) == []
    (problem,) = problems(large)
    assert problem.endswith("characters in components")


@TOO_LARGE
async def test_the_limits_of_simcord(env, alice, large):
    channel = env.bot.get_partial_messageable(alice.channel.id)
    await channel.send(**render.channel_message(SMALL))
    with pytest.raises(discord.HTTPException, match="4000"):
        await channel.send(**render.channel_message(large))
