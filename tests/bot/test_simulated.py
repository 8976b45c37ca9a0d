import asyncio

from bot.framework.card_rooms import KEPT_FOR


async def test_the_simulator_has_no_cache_expiry_to_wait_for(env, alice):
    await alice.slash("21")
    async with asyncio.timeout(30):
        await env.settle(timeout=KEPT_FOR + 1)
