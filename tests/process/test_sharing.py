import asyncio

from tests.loopback.messages import PATIENCE


async def test_a_post_that_failed_does_not_use_up_the_share(bot, store, alice):
    message = (await alice.slash("daily")).message
    for slot in range(1, 17):
        message = (await alice.press(message, str(slot))).message
    assert (await alice.press(message, "Share").reject_reply()).message is None
    async with asyncio.timeout(PATIENCE):
        while await store.run("SELECT day FROM daily_shares"):
            await asyncio.sleep(0.05)
    assert "Scored" in (await alice.press(message, "Share")).message.text
    assert "already shared" in (await alice.press(message, "Share")).message.text
