import asyncio

import pytest

from bot.features.card_room import posts


async def test_a_slow_request_is_given_up_on_but_never_cancelled(monkeypatch):
    monkeypatch.setattr(posts, "TIME_ALLOWED", 0)
    answer = asyncio.Event()
    request = asyncio.create_task(answer.wait())
    with pytest.raises(TimeoutError):
        await posts.in_time(request)
    answer.set()
    assert await request
