"""Looking changes nothing."""

import json
from contextlib import suppress

import pytest

from core.errors import Refusal
from core.history import fairness, records
from core.modes import solo21
from core.operator.audit import audit
from core.players import bank
from core.privacy import deletion, exports, status
from tests.support import ALICE, account, dump, hold_a_round, rows

LOOKS = {
    "fairness": lambda app: fairness.show(app, ALICE),
    "a phrase": lambda app: fairness.show(app, ALICE, "lucky"),
    "a bad phrase": lambda app: fairness.show(app, ALICE, "\n"),
    "hiding": lambda app: status.set_hidden(app, ALICE, True),
    "keeping": lambda app: deletion.keep(app, ALICE.id),
    "a refused wager": lambda app: solo21.deal(app, ALICE, "abc"),
    "a refused rebuy": lambda app: bank.rebuy(app, ALICE),
    "the ledger": lambda app: records.ledger_page(app, ALICE, 0),
}


@pytest.mark.parametrize("look", LOOKS)
async def test_looking_opens_no_account_and_after_a_deletion_spends_no_rebuy(app, clock, look):
    await hold_a_round(app, ALICE)
    await deletion.forget(app, ALICE.id)
    before = await dump(app)
    with suppress(Refusal):
        await LOOKS[look](app)
    assert await dump(app) | {"visitors": []} == before

    clock.advance(24 * 3600)
    await hold_a_round(app, ALICE)
    assert (await account(app, ALICE)).rebought_at is None


async def test_the_first_game_keeps_the_promise_and_the_choices(app):
    promised = (await fairness.show(app, ALICE)).next_fingerprint
    await status.set_hidden(app, ALICE, True)
    with pytest.raises(Refusal):
        await solo21.deal(app, ALICE, "1000")
    assert (await fairness.show(app, ALICE, "lucky")).next_fingerprint == promised

    await hold_a_round(app, ALICE)
    proof = (await fairness.show(app, ALICE)).last_game.proof
    assert (proof.fingerprint, proof.phrase) == (promised, "lucky")
    assert (await account(app, ALICE)).hidden
    assert await rows(app, "SELECT * FROM visitors") == []
    assert (await audit(app)).problems == []

    await deletion.forget(app, ALICE.id)
    assert (await fairness.show(app, ALICE)).next_fingerprint != promised  # Its secret is known.


async def test_a_visitor_can_export_and_delete(app):
    before = await dump(app)
    await status.set_hidden(app, ALICE, False)
    assert await dump(app) == before

    shown = await fairness.show(app, ALICE, "lucky")
    player = json.loads((await exports.export(app, ALICE, 10**6)).data)["player"]
    assert (player["phrase"], player["next_fingerprint"]) == ("lucky", shown.next_fingerprint)
    assert await deletion.forget(app, ALICE.id) is deletion.Erasure.DONE
    assert await dump(app) == before
