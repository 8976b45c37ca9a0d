import json

import pytest

from core.history import fairness
from core.modes import daily, solitaire, solo21
from core.players import bank
from core.privacy import deletion, exports
from core.privacy.deletion import Erasure
from tests.support import ALICE, BOB, LOSE, account, dump, fill_board, hold_a_round, pass_time, rows


async def test_an_export_holds_no_unrevealed_secret_or_undealt_card(app, stack):
    stack("KH 9S 3D 4D 7C")
    await solo21.deal(app, ALICE, "5")
    await solitaire.deal(app, ALICE)
    await daily.start(app, ALICE)
    text = (await exports.export(app, ALICE, 10**6)).data.decode()
    secrets = await rows(app, "SELECT secret FROM games UNION SELECT next_secret FROM players")
    assert len(secrets) == 4
    assert not [secret for (secret,) in secrets if secret.hex() in text]
    assert "9S" not in text
    games = json.loads(text)["open_games"]
    assert [game["kind"] for game in games] == ["21", "solitaire", "daily"]
    assert (games[0]["dealer"], games[0]["hand"]) == ("?? 4D 7C", "KH 3D")


async def test_a_long_export_comes_in_parts_that_each_fit_and_together_miss_nothing(app):
    for _ in range(120):
        await hold_a_round(app, ALICE, "0.01")
    parts, done = [], (0, 0)
    while done:
        part = await exports.export(app, ALICE, 20_000, done)
        assert len(part.data) <= 20_000
        parts.append(json.loads(part.data))
        done = part.resume
    assert [part["more_parts"] for part in parts] == [True] * (len(parts) - 1) + [False]
    assert [game["number"] for part in parts for game in part["games"]] == list(range(1, 121))
    entries = [entry for part in parts for entry in part["ledger"]]
    assert [entry["number"] for entry in entries] == list(range(1, 242))
    assert sum(entry["amount"] for entry in entries) == parts[0]["player"]["bankroll"]


async def test_deletion_leaves_only_a_hash_that_expires_and_touches_nobody_else(app, clock):
    await hold_a_round(app, BOB)
    others = await dump(app)
    await fairness.show(app, ALICE, "I am Alice")
    await hold_a_round(app, ALICE)
    await solo21.deal(app, ALICE, "1")
    await fill_board(app, ALICE, await solitaire.deal(app, ALICE))
    assert await deletion.forget(app, ALICE.id) is Erasure.DONE
    assert await deletion.forget(app, ALICE.id) is Erasure.NOTHING_STORED
    left = await dump(app)
    assert {name for name in left if left[name] != others[name]} == {
        "tombstones",
        "properties",
        "timers",
    }
    assert str(ALICE.id) not in str(left)
    clock.advance(3600)
    await pass_time(app)
    assert await rows(app, "SELECT * FROM tombstones") == []


async def test_coming_back_is_a_rebuy_and_obeys_its_wait(app, clock, stack):
    stack(LOSE)
    await hold_a_round(app, ALICE, "all")
    await deletion.forget(app, ALICE.id)
    await hold_a_round(app, ALICE, "20")
    clock.advance(3599)
    await deletion.forget(app, ALICE.id)
    assert (await bank.funds(app, ALICE)).bankroll == 0
    await solitaire.deal(app, ALICE)
    with pytest.raises(bank.RebuyTooSoon) as refused:
        await bank.rebuy(app, ALICE)
    assert refused.value.rebuy_at == clock() + 1
    clock.advance(1)
    await bank.rebuy(app, ALICE)
    assert (await account(app, ALICE)).bankroll == 2_000
