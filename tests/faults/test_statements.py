"""A failure at each statement of each writing use case, and on both sides of its commit."""

import asyncio
from itertools import count

import pytest
import sqlalchemy as sa

from core.economy.ledger import post
from core.economy.wallets import find_wallet
from core.errors import Refusal, Unavailable
from core.modes import solo21
from core.storage.rows import SHARED
from tests.faults.injecting import failing_statement, losing_the_answer_to_commit
from tests.faults.scenes import assert_sound
from tests.faults.scripts import SCRIPTS
from tests.support import BOB, account, dump, hold_a_round, player


@pytest.mark.parametrize("script", SCRIPTS)
async def test_a_failure_anywhere_leaves_all_as_before_or_all_as_after(app, clock, script):
    failures = 0
    async for use_case in script(app, clock):
        before = await dump(app)
        for nth in count(1):
            # A fault in the code and an outage take different paths, so they take turns.
            error = OSError("injected") if nth % 2 else RuntimeError("injected")
            with (
                failing_statement(app, nth, error) as failed,
                pytest.raises((Unavailable, RuntimeError), match="injected") as caught,
            ):
                await use_case()
            assert await dump(app) == before, f"{use_case} at statement {nth}"
            failures += 1
            if failed == ["commit"]:
                break
            assert not getattr(caught.value, "maybe_saved", False)
        assert nth > 2, f"{use_case} ran no statements that this test could see"

        with losing_the_answer_to_commit(app), pytest.raises(Unavailable) as caught:
            await use_case()
        assert caught.value.maybe_saved
        assert await dump(app) != before
        await assert_sound(app)
        failures += 1
    print(f"{failures} failures injected")


def overdraw(tx):
    post(tx, find_wallet(tx, BOB.id, SHARED), "adjust", -1_000_000)


def refuse_halfway(tx):
    post(tx, find_wallet(tx, BOB.id, SHARED), "adjust", 1)
    raise Refusal("No.")


def crash_halfway(tx):
    post(tx, find_wallet(tx, BOB.id, SHARED), "adjust", 1)
    raise RuntimeError


@pytest.mark.parametrize(
    ("bad_move", "error"),
    [(overdraw, sa.exc.IntegrityError), (refuse_halfway, Refusal), (crash_halfway, RuntimeError)],
)
async def test_one_failing_move_in_a_shared_commit_takes_no_other_with_it(app, bad_move, error):
    await hold_a_round(app, BOB)
    before = await account(app, BOB)
    moves = [solo21.deal(app, player(number), "5") for number in range(6)]
    moves.insert(3, app.database.write_batched(bad_move, BOB.id))
    results = await asyncio.gather(*moves, return_exceptions=True)

    assert isinstance(results.pop(3), error)
    assert await account(app, BOB) == before
    for number, shown in enumerate(results):
        stored = await account(app, player(number))
        assert (stored.bankroll, stored.last_round) == (1_500, shown.game_id)
    await assert_sound(app)


async def test_nobody_in_a_shared_commit_is_shown_a_move_that_an_outage_undid(app):
    before = await dump(app)
    for nth in count(1):
        with failing_statement(app, nth, OSError("injected")) as failed:
            moves = (solo21.deal(app, player(number), "5") for number in range(4))
            results = await asyncio.gather(*moves, return_exceptions=True)
        assert [type(result) for result in results] == [Unavailable] * 4
        assert await dump(app) == before
        if failed == ["commit"]:
            break
