"""The one rule for saving: a row that a transaction has loaded or added is saved if it changes."""

import asyncio
from dataclasses import replace

import pytest

from core.errors import Refusal
from core.modes import solo21
from core.servers.schema import Ban, Server
from core.servers.settings import settings_of
from core.storage.rows import Member, Seat, Wallet
from core.storage.saving import Misuse
from core.storage.schema import games, members
from tests.support import ALICE, BOB, GUILD, dump, rows

# Each way to come by a row, a field of it, and where that is stored.
WAYS = {
    "account": (lambda tx, _: tx.account(ALICE.id), "phrase", "players"),
    "player's rows": (lambda tx, _: tx.rows(Wallet, ALICE.id)[0], "rebuys", "wallets"),
    "open game": (lambda tx, _: tx.open_game(ALICE.id, "21"), "phrase", "games"),
    "game by id": (lambda tx, game: tx.game(game), "started_at", "games"),
    "seat": (lambda tx, game: tx.game(game).seat, "day", "seats"),
    "by key": (lambda tx, _: tx.get(Member, ALICE.id, GUILD), "name", "members"),
    "by query": (lambda tx, _: tx.load(Member, members.select())[0], "name", "members"),
}


@pytest.fixture
async def game(app):
    return (await solo21.deal(app, ALICE, "5")).game_id


def change(way, game):
    find, field, _ = WAYS[way]
    return lambda tx: setattr(find(tx, game), field, "77" if field in ("phrase", "name") else 77)


async def is_saved(app, way):
    _, field, table = WAYS[way]
    return await rows(app, f"SELECT 1 FROM {table} WHERE CAST({field} AS TEXT) = '77'") == [(1,)]


@pytest.mark.parametrize("way", WAYS)
async def test_a_write_saves_any_row_that_it_changes(app, game, way):
    assert not await is_saved(app, way)
    await app.database.write_batched(change(way, game), ALICE.id)
    assert await is_saved(app, way)


@pytest.mark.parametrize("way", WAYS)
async def test_a_read_that_changes_any_row_fails(app, game, way):
    with pytest.raises(Misuse):
        await app.database.read(change(way, game))


@pytest.mark.parametrize("way", WAYS)
async def test_a_refusal_drops_its_own_changes_and_no_others(app, game, way):
    def refuse(tx):
        change(way, game)(tx)
        raise Refusal("No.")

    moves = app.database.write_batched(refuse, ALICE.id), solo21.deal(app, BOB, "5")
    refused, dealt = await asyncio.gather(*moves, return_exceptions=True)
    assert isinstance(refused, Refusal)
    assert not await is_saved(app, way)
    assert (await solo21.resume(app, BOB)).game_id == dealt.game_id


async def test_a_row_read_twice_is_one_object_with_both_its_changes_and_the_databases(app, game):
    def work(tx):
        first = tx.open_game(ALICE.id, "21")
        tx.execute(games.update().values(started_at=77))
        first.phrase = "mine"
        assert tx.game(game) is first
        assert (first.phrase, first.started_at) == ("mine", 77)

    await app.database.write(work)
    assert await rows(app, "SELECT phrase, started_at FROM games") == [("mine", 77)]


async def test_changes_after_adding_flushing_or_reloading_are_saved(app, game):
    def work(tx):
        tx.add(server := settings_of(tx, GUILD))
        server.start = 1
        account = tx.account(ALICE.id)
        tx.reload(ALICE.id)
        server.daily_rounds, account.phrase = 2, "late"

    await app.database.write(work)
    assert await rows(app, "SELECT start, daily_rounds FROM servers") == [(1, 2)]
    assert await rows(app, "SELECT phrase FROM players") == [("late",)]


async def test_a_row_that_is_added_and_deleted_leaves_nothing(app):
    def work(tx):
        tx.add(Server(GUILD))
        tx.delete(Server(GUILD))

    before = await dump(app)
    await app.database.write(work)
    assert await dump(app) == before


async def test_reading_a_game_again_keeps_the_seats_that_were_added_and_removed(app, game):
    await solo21.deal(app, BOB, "5")

    def work(tx):
        found = tx.game(game)
        tx.delete(found.seats.pop())
        found.seats.append(Seat(game, 1, BOB.id))
        tx.add(found.seats[0])
        return [seat.user_id for seat in tx.game(game).seats]

    assert await app.database.write(work) == [BOB.id]
    assert await rows(app, "SELECT user_id FROM seats WHERE game_id = :id", id=game) == [(BOB.id,)]


async def test_a_players_rows_follow_what_is_added_and_deleted(app):
    def work(tx):
        tx.add(Ban(ALICE.id, 1))
        tx.add(Ban(ALICE.id, 2))
        tx.delete(Ban(ALICE.id, 1))
        return tx.rows(Ban, ALICE.id)

    assert await app.database.write(work) == [Ban(ALICE.id, 2)]
    assert await rows(app, "SELECT guild_id FROM bans") == [(2,)]


def change_a_default(tx, game):
    settings_of(tx, GUILD).language = "de"


def change_a_replaced_row(tx, game):
    replaced = tx.get(Member, ALICE.id, GUILD)
    tx.put(Member(ALICE.id, GUILD, "New", 1))
    replaced.name = "Newer"


def add_one_key_twice(tx, game):
    tx.add(Server(GUILD, language="de"))
    tx.add(Server(GUILD))


def forget_to_add_a_seat(tx, game):
    tx.game(game).seats.append(Seat(game, 1, None))


def replace_a_wallet(tx, game):
    tx.put(replace(tx.rows(Wallet, ALICE.id)[0]))


@pytest.mark.parametrize(
    "work",
    [
        change_a_default,
        change_a_replaced_row,
        add_one_key_twice,
        forget_to_add_a_seat,
        replace_a_wallet,
    ],
)
async def test_a_change_that_could_not_be_saved_is_an_error(app, game, work):
    with pytest.raises(Misuse):
        await app.database.write(lambda tx: work(tx, game))
