import json

import pytest

from core.errors import Refusal
from core.services import bank, clockwork, daily, erasure, fairness, privacy, solitaire, twentyone
from core.services.erasure import Erasure
from tests.support import ALICE, BOB, LOSE, account, dump, fill_board, hold_a_round, rows


async def test_an_export_holds_no_unrevealed_secret_or_undealt_card(house, stack):
    stack("KH 9S 3D 4D 7C")
    await twentyone.deal(house, ALICE, "5")
    await solitaire.deal(house, ALICE)
    await daily.start(house, ALICE)
    text = (await privacy.export(house, ALICE, 10**6)).data.decode()
    secrets = await rows(house, "SELECT secret FROM games UNION SELECT next_secret FROM players")
    assert len(secrets) == 4
    assert not [secret for (secret,) in secrets if secret.hex() in text]
    assert "9S" not in text
    games = json.loads(text)["open_games"]
    assert [game["kind"] for game in games] == ["21", "solitaire", "daily"]
    assert (games[0]["dealer"], games[0]["hand"]) == ("?? 4D 7C", "KH 3D")


async def test_a_long_export_comes_in_parts_that_each_fit_and_together_miss_nothing(house):
    for _ in range(120):
        await hold_a_round(house, ALICE, "0.01")
    parts, done = [], (0, 0)
    while done:
        part = await privacy.export(house, ALICE, 20_000, done)
        assert len(part.data) <= 20_000
        parts.append(json.loads(part.data))
        done = part.resume
    assert [part["more_parts"] for part in parts] == [True] * (len(parts) - 1) + [False]
    assert [game["number"] for part in parts for game in part["games"]] == list(range(1, 121))
    entries = [entry for part in parts for entry in part["ledger"]]
    assert [entry["number"] for entry in entries] == list(range(1, 242))
    assert sum(entry["amount"] for entry in entries) == parts[0]["player"]["bankroll"]


async def test_deletion_leaves_only_a_hash_that_expires_and_touches_nobody_else(house, clock):
    await hold_a_round(house, BOB)
    others = await dump(house)
    await fairness.show(house, ALICE, "I am Alice")
    await hold_a_round(house, ALICE)
    await twentyone.deal(house, ALICE, "1")
    await fill_board(house, ALICE, await solitaire.deal(house, ALICE))
    assert await erasure.forget(house, ALICE.id) is Erasure.DONE
    assert await erasure.forget(house, ALICE.id) is Erasure.NOTHING_STORED
    left = await dump(house)
    assert {name for name in left if left[name] != others[name]} == {"tombstones", "facts"}
    assert str(ALICE.id) not in str(left)
    clock.advance(3600)
    await clockwork.pass_time(house)
    assert await rows(house, "SELECT * FROM tombstones") == []


async def test_coming_back_is_a_rebuy_and_obeys_its_wait(house, clock, stack):
    stack(LOSE)
    await hold_a_round(house, ALICE, "all")
    await erasure.forget(house, ALICE.id)
    await hold_a_round(house, ALICE, "20")
    clock.advance(3599)
    await erasure.forget(house, ALICE.id)
    assert (await bank.funds(house, ALICE)).bankroll == 0
    await solitaire.deal(house, ALICE)
    with pytest.raises(Refusal, match="in 1 minute"):
        await bank.rebuy(house, ALICE)
    clock.advance(1)
    await bank.rebuy(house, ALICE)
    assert (await account(house, ALICE)).bankroll == 2_000
