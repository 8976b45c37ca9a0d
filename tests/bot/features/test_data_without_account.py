"""Whoever's id is stored can export what goes with it, even with no account."""

import json

import pytest

from core.admin.servers import EconomyChange, set_banned, set_economy
from core.card_room.schema import Award
from core.modes import duel, tables
from core.privacy import deletion, exports
from core.runtime.app import Caller
from tests.bot.people import labels
from tests.support import BOB, GUILD, hold_a_round


async def manage(app, who):
    await set_economy(app, who, GUILD, EconomyChange(is_own=True))


async def be_banned_and_deleted(app, who):
    await hold_a_round(app, who)
    await set_banned(app, BOB, GUILD, who, True)
    await deletion.forget(app, who.id)


async def be_challenged(app, who):
    await duel.challenge(app, BOB, 1, (who.id, who.name))


async def open_a_table(app, who):
    return (await tables.host(app, who, GUILD, 1)).table.game_id


async def open_a_table_and_leave(app, who):
    game_id = await open_a_table(app, who)
    await tables.join(app, BOB, game_id, "1")
    await tables.leave(app, who, game_id)


async def hold_a_prize(app, who):
    await manage(app, BOB)
    await app.database.write(lambda tx: tx.add(Award(GUILD, who.id, 7, 0)))


def can_export(screen):
    return "Export my data" in labels(screen)


@pytest.mark.parametrize(
    ("leave_a_trace", "field"),
    [
        (manage, "admin_actions_by_you"),
        (be_banned_and_deleted, "banned_in"),
        (be_challenged, "challenges"),
        (open_a_table, "tables_hosted"),
        (open_a_table_and_leave, "tables_hosted"),
        (hold_a_prize, "prizes"),
    ],
)
async def test_a_stored_id_can_be_exported(app, alice, leave_a_trace, field):
    assert not can_export(await alice.slash("privacy"))
    who = Caller(alice.id, "Alice", GUILD)
    await leave_a_trace(app, who)
    shown = await alice.slash("privacy")
    assert can_export(shown)
    assert "Here is all your data." in (await alice.press(shown, "Export my data")).text
    assert json.loads((await exports.export(app, who, 10**6)).data)[field]


async def test_deleting_again_does_not_deny_the_ban(app, alice):
    await be_banned_and_deleted(app, Caller(alice.id, "Alice", GUILD))
    asked = await alice.press(await alice.slash("privacy"), "Delete my data")
    assert "Only a server's ban" in (await alice.press(asked, "Yes, delete it all")).text
