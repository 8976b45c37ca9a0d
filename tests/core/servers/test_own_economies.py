import json
from dataclasses import replace

import pytest

from core.admin import server_seasons, servers
from core.admin.servers import BadLimit, BadStart
from core.admin.voiding import void
from core.days import DAY
from core.feature_list import open_app
from core.modes import blackjack, daily, solitaire, solo21, tables
from core.modes.daily import use_cases
from core.money import OverTableLimit
from core.operator.audit import audit
from core.operator.backup import backup, restore
from core.operator.forget_server import forget_server
from core.play.games import GameGone, GameVoided
from core.play.rounds import OtherEconomy
from core.players import bank
from core.privacy import deletion, exports
from core.rankings.leaderboards import leaderboard
from core.servers.gate import Banned, NoRoundsLeft
from core.twentyone import Move
from tests.faults.scenes import a_bit_of_everything, assert_sound, dealt_table, lobby, tamper
from tests.support import ALICE, BOB, GUILD, account, dump, hold_a_round, pass_time, player

OWNER = player(99)
ELSEWHERE = replace(ALICE, guild_id=GUILD + 1)


def own(app, start="100", **more):
    return servers.set_economy(app, OWNER, GUILD, servers.EconomyChange(True, start, **more))


def share(app):
    return servers.set_economy(app, OWNER, GUILD, servers.EconomyChange(False))


async def board(app, is_global=False, name="bankroll"):
    shown = await leaderboard(app, BOB, name, is_global)
    return [(row.rank, row.user_id, row.value) for row in shown.rows]


async def exported(app, who):
    return json.loads((await exports.export(app, who, 10**6)).data)


async def test_a_round_belongs_to_the_economy_where_it_was_dealt(app):
    shared = await solo21.deal(app, ALICE, "5")
    await own(app, table_limit="30")
    with pytest.raises(OverTableLimit):
        await solo21.deal(app, ALICE, "31")
    here = await solo21.deal(app, ALICE, "30")
    assert (here.funds.bankroll, here.funds.is_own) == (7_000, True)
    assert await board(app) == [(1, ALICE.id, 10_000)]
    assert await board(app, is_global=True) == [(1, ALICE.id, 2_000)]

    await share(app)
    here = await solo21.play(app, ELSEWHERE, here.game_id, 0, Move.HOLD)
    assert (await solo21.resume(app, ALICE)).funds == shared.funds
    await own(app, start=None)
    assert await bank.funds(app, ALICE) == here.funds
    await assert_sound(app)


async def test_a_rebuy_restores_the_start_and_the_audit_follows_its_changes(app):
    await own(app)
    await solitaire.deal(app, ALICE)
    await servers.adjust(app, OWNER, GUILD, ALICE, -10_000, "A fine")
    await own(app, "50")
    assert (await bank.rebuy(app, ALICE)).bankroll == 5_000
    assert (await account(app, ALICE)).rebought_at is None
    await own(app, "7")
    await assert_sound(app)
    await tamper(app, "DELETE FROM admin_actions WHERE number = 3")
    assert "a rebuy of 5000, breaks the rules" in (await audit(app)).problems[0]


@pytest.mark.parametrize(
    "bad", [{"start": "0.99"}, {"start": "all"}, {"start": "1e99"}, {"table_limit": "2,000,000"}]
)
async def test_a_bad_setting_changes_nothing(app, bad):
    before = await dump(app)
    with pytest.raises((BadStart, BadLimit)):
        await own(app, **bad)
    assert await dump(app) == before


async def test_the_cap_counts_every_game_for_money_and_outlasts_a_deletion(app, clock):
    await own(app, daily_rounds=2)
    await tables.leave(app, ALICE, await lobby(app, ALICE))  # refunded, so not counted
    await hold_a_round(app, ALICE)
    assert (await blackjack.deal(app, ALICE, "1")).funds.rounds_left == 0
    await hold_a_round(app, ELSEWHERE)
    await solitaire.deal(app, ALICE)
    with pytest.raises(NoRoundsLeft):
        await lobby(app, BOB, ALICE)

    await deletion.forget(app, ALICE.id)
    clock.advance(DAY / 2 - 1)
    await pass_time(app)
    with pytest.raises(NoRoundsLeft):
        await hold_a_round(app, ALICE)
    clock.advance(1)
    assert (await hold_a_round(app, ALICE)).funds.rounds_left == 1
    await assert_sound(app)


async def test_a_ban_stops_new_games_hides_the_member_and_outlasts_a_deletion(app):
    game_id = await lobby(app, BOB)
    dealt = await solo21.deal(app, ALICE, "5")
    assert await servers.set_banned(app, OWNER, GUILD, ALICE, True)
    assert await board(app) == [(1, BOB.id, 2_000)]
    assert len(await board(app, is_global=True)) == 2
    assert (await solo21.resume(app, ALICE)).game_id == dealt.game_id
    assert (await solo21.play(app, ALICE, dealt.game_id, 0, Move.HOLD)).funds.in_play == 0
    await hold_a_round(app, ELSEWHERE)

    for _ in range(2):
        for start in (
            lambda: solo21.deal(app, ALICE, "1"),
            lambda: blackjack.deal(app, ALICE, "1"),
            lambda: solitaire.deal(app, ALICE),
            lambda: daily.start(app, ALICE),
            lambda: tables.host(app, ALICE, GUILD, 1),
            lambda: tables.join(app, ALICE, game_id, "1"),
        ):
            with pytest.raises(Banned):
                await start()
        await deletion.forget(app, ALICE.id)
    await servers.set_banned(app, OWNER, GUILD, ALICE, False)
    await hold_a_round(app, ALICE)
    assert len(await board(app)) == 2


async def a_busy_server(app):
    await own(app, season="weekly")
    await a_bit_of_everything(app)
    await servers.adjust(app, OWNER, GUILD, ALICE, 500, "Quiz night")
    await servers.set_banned(app, OWNER, GUILD, player(1), True)
    await server_seasons.reset(app, OWNER, GUILD, 0)
    await pass_time(app)


async def test_export_and_deletion_reach_admins_and_members_with_or_without_accounts(app):
    await a_busy_server(app)
    hers = await exported(app, ALICE)
    assert hers["admin_actions_about_you"][0]["details"] == {"amount": 500, "reason": "Quiz night"}
    assert [(each["server"], each["own_economy"]) for each in hers["seasons"]] == [
        (str(GUILD), True)
    ]
    assert len((await exported(app, OWNER))["admin_actions_by_you"]) == 4
    assert (await exported(app, player(1)))["banned_in"] == [str(GUILD)]

    for who in (OWNER, ALICE):
        assert await deletion.forget(app, who.id) is deletion.Erasure.DONE
    left = str(await dump(app))
    assert [each for each in (OWNER.id, OWNER.nick, ALICE.id, "Quiz") if str(each) in left] == []
    await assert_sound(app)


async def test_a_backup_holds_all_of_it(app, database_url, tmp_path):
    await a_busy_server(app)
    await backup(database_url, tmp_path / "b.db")
    await restore(url := f"sqlite:///{tmp_path / 'new.db'}", tmp_path / "b.db", keep_secrets=True)
    restored = await open_app(url)
    try:
        assert await dump(restored) == await dump(app)
    finally:
        await restored.close()


async def test_deleting_a_server_leaves_no_trace_and_players_whole(app):
    await hold_a_round(app, ELSEWHERE)
    await a_busy_server(app)
    await use_cases.share(app, ALICE, (await daily.start(app, ALICE)).layout.game_id, GUILD)
    await dealt_table(app, BOB, player(2))
    finished = await hold_a_round(app, ALICE)
    dealt = await solo21.deal(app, ALICE, "5")
    before = await account(app, ALICE)

    assert await forget_server(app, GUILD) == 3
    assert {name for name, rows in (await dump(app)).items() if str(GUILD) in str(rows)} == set()
    after = await account(app, ALICE)
    assert (after.games, after.grades, after.bankroll) == (
        before.games + 1,
        before.grades,
        before.bankroll,
    )
    assert len((await exported(app, ALICE))["games"]) == after.games
    for old, refusal in ((dealt, GameVoided), (finished, GameGone)):
        with pytest.raises(refusal):
            await solo21.play(app, ALICE, old.game_id, 0, Move.HOLD)
    await assert_sound(app)

    await own(app)
    assert (await solo21.deal(app, ALICE, "5")).funds.bankroll == 9_500
    assert await board(app) == [(1, ALICE.id, 10_000)]
    await assert_sound(app)


async def test_a_table_that_outlives_its_servers_data_goes_on_in_that_server(app):
    game_id = await lobby(app, ALICE)
    await tables.deal(app, ALICE, game_id)
    await tables.play(app, ALICE, game_id, 0, Move.HOLD)
    await forget_server(app, GUILD)
    await own(app)
    table = (await tables.play_again(app, ALICE, game_id)).table
    assert (table.guild_id, table.economy) == (GUILD, GUILD)
    await assert_sound(app)


async def test_a_refund_gives_back_a_round_only_of_the_day_that_it_was_staked_on(app, clock):
    await own(app, daily_rounds=2)
    await void(app, (await solo21.deal(app, ALICE, "5")).game_id)
    assert (await bank.funds(app, ALICE)).rounds_left == 2

    clock.advance(DAY / 2 - 1)
    yesterdays = await lobby(app, ALICE)
    clock.advance(1)
    await hold_a_round(app, ALICE)
    await tables.leave(app, ALICE, yesterdays)
    assert (await bank.funds(app, ALICE)).rounds_left == 1
    await assert_sound(app)


async def test_play_again_never_stakes_another_economys_bankroll(app):
    await own(app)
    last = await hold_a_round(app, ALICE)
    await share(app)
    before = await dump(app)
    with pytest.raises(OtherEconomy):
        await solo21.deal(app, ALICE, "20", last.game_id, GUILD)
    assert await dump(app) == before
    await own(app)
    assert (await solo21.deal(app, ALICE, "20", last.game_id, GUILD)).funds.in_play == 2_000
