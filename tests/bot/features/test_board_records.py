"""Solitaire's figures are honest, and a past daily deal leads on to today's."""

import json
import re

import pytest

from core.admin import servers, voiding
from core.modes import daily, solitaire
from core.operator.audit import audit
from core.privacy import exports
from core.runtime.app import Caller
from core.servers.gate import Banned
from tests.bot.features.test_daily import TO_MIDNIGHT
from tests.bot.features.test_solitaire import BEST
from tests.bot.people import labels
from tests.faults.scenes import assert_sound, tamper
from tests.support import ALICE, BOB, GUILD, account, fill_board


async def give_up(person, shown):
    return await person.press(await person.press(shown, "Give up"), "Yes, give up")


async def test_the_profile_counts_games_that_were_given_up(app, alice):
    await give_up(alice, await alice.fill(await alice.slash("solitaire"), range(1, 4)))
    shown = (await alice.slash("profile")).text
    assert "**Solitaire** · 1 game\n1 given up or out of time" in shown
    await alice.fill(await alice.slash("solitaire"))
    await give_up(alice, await alice.slash("daily"))
    shown = (await alice.slash("profile")).text
    assert re.search(r"Solitaire\*\* · 3 games\nBest .*\n2 given up or out of time", shown)
    exported = json.loads((await exports.export(app, Caller(alice.id, "Alice"), 10**6)).data)
    assert exported["player"]["solitaire_unfinished"] == 2


async def test_running_out_of_time_counts_but_being_called_off_does_not(app, clock):
    await daily.start(app, ALICE)
    await voiding.void(app, (await solitaire.deal(app, ALICE)).game_id)
    clock.advance(TO_MIDNIGHT + 3600)
    await app.database.write(lambda tx: daily.MODE.pass_deadline(tx, tx.open_games(ALICE.id)[0].id))
    assert (await account(app, ALICE)).solitaire_unfinished == 1
    await assert_sound(app)

    await tamper(app, "UPDATE players SET solitaire_unfinished = 0")
    assert "solitaire_unfinished" in str((await audit(app)).problems)


async def test_equalling_your_best_is_not_beating_it(alice, stack):
    stack(BEST)
    stale = await alice.slash("solitaire")
    await alice.fill(await alice.slash("solitaire"))
    for shown in (await alice.fill(await alice.slash("daily")), await alice.slash("daily")):
        assert "It equals your best." in shown.text
        assert "best yet" not in shown.text
    assert "It is your best yet!" in (await alice.press(stale, "1")).text


@pytest.mark.parametrize("ending", ["finished", "given up", "out of time", "an old button"])
async def test_yesterdays_deal_leads_to_todays(alice, clock, ending):
    old = await alice.slash("daily")
    shown = await alice.fill(await alice.slash("daily"), range(1, 16))
    if ending == "an old button":
        assert "Play today's deal" not in labels(await alice.press(shown, "16"))
    clock.advance(TO_MIDNIGHT + (3600 if ending == "out of time" else 60))
    if ending == "given up":
        ended = await give_up(alice, shown)
    else:
        ended = await alice.press(old if ending == "an old button" else shown, "16")
    assert "<t:" not in ended.text
    today = await alice.press(ended, "Play today's deal")
    assert today.ephemeral
    assert "2 Jun 2030" in today.text
    assert "Card to place" in today.text


async def test_a_banned_player_can_still_finish_yesterdays_deal(app, clock):
    begun = (await daily.start(app, ALICE)).layout
    await servers.set_banned(app, BOB, GUILD, ALICE, True)
    clock.advance(TO_MIDNIGHT + 60)
    shown = (await daily.start(app, ALICE)).layout
    assert shown.game_id == begun.game_id
    await fill_board(app, ALICE, shown)
    with pytest.raises(Banned):
        await daily.start(app, ALICE)
