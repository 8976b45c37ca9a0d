from collections import Counter

import pytest

from tests.faults.scenes import on_postgres
from tests.loopback import DM, OTHER_SERVER, SERVER, TOKEN, USER_INSTALLED, until
from tests.loopback.payloads import APPLICATION_ID
from tests.process.screens import bankroll
from tests.process.starting import failure

PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


async def test_a_first_start_needs_only_a_token(make_bot, discord, alice, tmp_path):
    (tmp_path / ".env").write_text(f'export DISCORD_TOKEN = "{TOKEN}" \r\n', encoding="utf-8-sig")
    bot = await make_bot(is_first_start=True, discord_token=None).start()
    assert bankroll((await alice.slash("bankroll")).message) == 2_000
    assert await bot.stop() == 0
    assert f"https://discord.com/oauth2/authorize?client_id={APPLICATION_ID}" in bot.log
    assert "WARNING" not in bot.log
    assert (tmp_path / "data" / "twentyone.db").exists()
    assert not discord.gateway.logins[0]["intents"] & PRIVILEGED_INTENTS


async def test_each_command_appears_once_as_the_test_server_changes(
    make_bot, discord, database_url
):
    def offered(place):
        return Counter(command["name"] for command in discord.offered(place))

    for home in (None, SERVER, OTHER_SERVER, None):
        bot = make_bot(database_url=database_url, test_guild_id=home and home.guild_id)
        await bot.start()
        assert {"21", "solitaire", "table", "help"} <= set(offered(home or DM))
        for place in (SERVER, OTHER_SERVER, USER_INSTALLED, DM):
            assert set(offered(place).values()) <= {1}
        assert await bot.stop() == 0
    assert offered(SERVER) == offered(OTHER_SERVER) == offered(DM)


async def test_it_runs_as_many_shards_as_discord_advises(make_bot, discord, alice):
    discord.shards = 2
    await make_bot().start()
    for place in (SERVER, OTHER_SERVER, DM):
        assert bankroll((await alice.at(place).slash("bankroll")).message) == 2_000


@on_postgres
async def test_processes_with_a_shard_each_share_one_database(make_bot, database_url, alice):
    for shard in (0, 1):
        await make_bot(database_url=database_url, shard_count=2, shard_ids=str(shard)).start()
    await alice.at(SERVER).slash("21", wager="5")
    assert bankroll((await alice.at(OTHER_SERVER).slash("bankroll")).message) == 1_500


async def test_it_reconnects_when_the_gateway_drops(make_bot, discord, alice):
    await make_bot().start()
    await discord.gateway.disconnect()
    await until(lambda: len(discord.gateway.logins) == 2)
    assert bankroll((await alice.slash("bankroll")).message) == 2_000


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"discord_token": None}, "Reset Token"),
        ({"discord_token": "hunter2"}, "Discord rejected DISCORD_TOKEN"),
        ({"table_limit": "lots"}, "TABLE_LIMIT must be"),
        ({"test_guild_id": USER_INSTALLED.guild_id}, "TEST_GUILD_ID"),
        ({"database_url": "hunter2"}, "DATABASE_URL"),
        ({"database_url": "sqlite:///."}, "DATABASE_URL"),
    ],
)
async def test_a_bad_setting_gets_its_remedy(make_bot, discord, settings, remedy):
    log = await failure(make_bot(**settings))
    assert remedy in log
    assert "hunter2" not in log
    assert not discord.gateway.logins


async def test_an_unreachable_database_is_named_without_its_password(make_bot, closed_port):
    log = await failure(make_bot(database_url=f"postgres://bot:hunter2@127.0.0.1:{closed_port}/db"))
    assert "Check DATABASE_URL" in log
    assert "hunter2" not in log


async def test_a_database_from_a_newer_release_is_refused(bot, store):
    assert await bot.stop() == 0
    await store.run("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in await failure(bot)


async def test_an_unreachable_discord_is_reported(make_bot, discord, closed_port):
    discord.address = f"127.0.0.1:{closed_port}"
    assert "Cannot reach Discord" in await failure(make_bot())


async def test_an_unreachable_gateway_is_reported(make_bot, discord):
    discord.gateway.is_up = False
    assert "Cannot reach Discord" in await failure(make_bot())


@pytest.mark.parametrize(("code", "remedy"), [(4004, "DISCORD_TOKEN"), (4011, "SHARD_COUNT")])
async def test_a_gateway_that_refuses_the_login_is_reported(make_bot, discord, code, remedy):
    discord.gateway.close_code = code
    assert remedy in await failure(make_bot())


async def test_no_token_reaches_even_a_debug_log(make_bot, alice):
    bot = await make_bot(log_level="debug").start()
    answered = await alice.slash("21", wager="5")
    lost = await alice.slash("21").drop_reply()
    expired = await alice.slash("21").reject_reply()
    assert await bot.stop() == 0
    assert "INTERACTION_CREATE" in bot.log
    for secret in (TOKEN, answered.token, lost.token, expired.token):
        assert secret not in bot.log
