import asyncio

from bot.framework import arrivals
from bot.framework.arrivals import FairShare, Repeats


def test_an_id_is_new_once_even_after_it_is_forgotten(monkeypatch):
    monkeypatch.setattr(arrivals, "REMEMBERED", 3)
    repeats, ids = Repeats(), [2, 1, 4, 3, 6, 5, 7]  # Shards deliver a little out of order.
    assert all(repeats.is_new(each) for each in ids)
    assert not any(repeats.is_new(each) for each in ids)
    assert len(repeats._seen) == 3


async def test_a_flood_runs_one_by_one_and_nobody_else_waits_for_it(monkeypatch):
    monkeypatch.setattr(arrivals, "PAUSE", 0)
    share, running, release = FairShare(), [], asyncio.Event()

    async def work(user):
        async with share.pace(user):
            running.append(user)
            await release.wait()

    everything = asyncio.gather(*map(work, ["flood"] * 16 + ["bystander"]))
    await asyncio.sleep(0.01)
    assert running == ["flood", "flood", "bystander", "flood"]
    release.set()
    await everything
    assert (len(running), share._queues) == (17, {})
