"""A PostgreSQL that stops answering, in part or in whole, without saying so."""

import asyncio

import pytest
import sqlalchemy as sa

from core.errors import Locked, Unavailable
from core.feature_list import open_app
from core.modes import solo21, tables
from core.players import bank
from tests.support import ALICE, BOB, GUILD, pass_time, player


@pytest.fixture
def url(database_url):
    if database_url.startswith("sqlite"):
        pytest.skip("PostgreSQL only")
    return sa.make_url(database_url)


async def test_locked_rows_hold_up_only_those_who_need_them(url, app, database_url, clock):
    hosts = (await tables.host(app, who, GUILD, 1) for who in (ALICE, BOB))
    stuck, free = [state.table.game_id async for state in hosts]
    clock.advance(60)
    other = await open_app(database_url, clock=clock, timeout=2)
    async with app.database.writer.begin() as frozen:
        await frozen.execute(
            sa.text(f"SELECT 1 FROM table_rounds WHERE game_id = {stuck} FOR UPDATE")
        )
        assert [state.table.game_id for state in await pass_time(other)] == [free]
        pressed, dealt = await asyncio.gather(
            tables.leave(other, ALICE, stuck),
            solo21.deal(other, player(1), "5"),
            return_exceptions=True,
        )
    await other.close()
    assert (type(pressed), dealt.funds.bankroll) == (Locked, 1_500)


async def test_a_connection_that_dies_silently_is_given_up_and_replaced(url):
    links, dead = [], []

    async def relay(reader, writer):
        server_reader, server_writer = await asyncio.open_connection(url.host, url.port)
        links.append(writer)

        async def pipe(source, sink):
            while data := await source.read(65_536):
                if writer not in dead:
                    sink.write(data)
            sink.close()

        pipes = pipe(reader, server_writer), pipe(server_reader, writer)
        await asyncio.gather(*pipes, return_exceptions=True)

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        through = url.set(host="127.0.0.1", port=proxy.sockets[0].getsockname()[1])
        app = await open_app(through.render_as_string(hide_password=False), timeout=2)

        def use():
            both = solo21.deal(app, ALICE, "5"), bank.funds(app, BOB)
            return asyncio.wait_for(asyncio.gather(*both, return_exceptions=True), 60)

        await use()
        dead += links
        assert [type(each) for each in await use()] == [Unavailable, Unavailable]
        dealt, funds = await use()
        assert (dealt.funds.bankroll, funds.bankroll) == (1_500, 2_000)
        await app.close()
        for link in links:
            link.close()
