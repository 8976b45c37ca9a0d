"""Presses on a drill that arrive twice, or late."""

import asyncio


def score(message):
    return int(message.buttons["Next"].rpartition(":")[2])


async def test_a_double_or_stale_press_changes_no_score(bot, discord, alice):
    asked = (await alice.slash("drill")).message
    await asyncio.gather(alice.press(asked, "Hit"), alice.press(asked, "Hit"))
    answer = discord.latest(asked)
    assert "1 of 5" in answer.text
    assert score(answer) == ("Right" in answer.text)

    assert "out of date" in (await alice.press(asked, "Hold")).message.text
    assert discord.latest(asked).buttons == answer.buttons

    second = (await alice.press(answer, "Next")).message
    assert "out of date" in (await alice.press(answer, "Next")).message.text
    assert "2 of 5" in second.text and discord.latest(asked).buttons == second.buttons
