from dataclasses import replace

import pytest

from core.errors import Unavailable
from core.services import privacy, profiles
from core.services.leaderboards import leaderboard
from core.storage.boards import Board
from core.storage.rows import DAY
from tests.support import ALICE, BOB, GUILD, LOSE, TIE, WIN, hold_a_round


async def listed(house, who, board=Board.BANKROLL, is_global=False):
    return [(row.name, row.value) for row in (await leaderboard(house, who, board, is_global)).rows]


async def test_a_tie_neither_extends_nor_ends_a_streak(house, stack):
    for cards in (WIN, TIE, WIN, LOSE, WIN):
        stack(cards)
        await hold_a_round(house, ALICE)
    assert await listed(house, ALICE, Board.STREAK) == [("Alice", 2)]


async def test_a_nickname_stays_in_its_server_while_the_money_follows_everywhere(house, stack):
    stack(WIN)
    here, there = replace(ALICE, nick="Ace"), replace(ALICE, guild_id=GUILD + 1, nick="Queen")
    await hold_a_round(house, here)
    await hold_a_round(house, there)
    await hold_a_round(house, replace(ALICE, guild_id=None))
    assert await listed(house, here) == [("Ace", 4_250)]
    assert await listed(house, there) == [("Queen", 4_250)]
    assert await listed(house, here, is_global=True) == [("Alice", 4_250)]
    assert await listed(house, replace(BOB, guild_id=GUILD + 2)) == []


async def test_players_fall_off_a_server_after_90_days_and_come_back_by_playing(
    house, clock, stack
):
    stack(TIE)
    await hold_a_round(house, ALICE)
    clock.advance(90 * DAY)
    await hold_a_round(house, replace(ALICE, guild_id=None))
    assert await listed(house, BOB) == [("Alice", 2_000)]
    clock.advance(DAY)
    assert await listed(house, BOB) == []
    assert await listed(house, BOB, is_global=True) == [("Alice", 2_000)]
    await hold_a_round(house, ALICE)
    assert await listed(house, BOB) == [("Alice", 2_000)]


async def test_hiding_lasts_through_play_and_can_be_undone(house, stack):
    stack(WIN)
    await privacy.set_hidden(house, BOB, True)
    await hold_a_round(house, ALICE)
    await privacy.set_hidden(house, ALICE, True)
    for who in (ALICE, BOB):
        await hold_a_round(house, who)
    assert await listed(house, BOB, is_global=True) == []
    assert (await profiles.profile(house, ALICE.id, None)).ranks == {}
    assert await listed(house, BOB) == [("Alice", 3_500), ("Bob", 2_750)]
    await privacy.set_hidden(house, ALICE, False)
    assert await listed(house, BOB, is_global=True) == [("Alice", 3_500)]


async def test_a_page_that_no_longer_exists_shows_the_first(house):
    await hold_a_round(house, ALICE)
    shown = await leaderboard(house, ALICE, Board.BANKROLL, True, 5)
    assert (shown.page, len(shown.rows)) == (0, 1)


async def test_a_profile_that_fails_leaves_no_read_running(house, monkeypatch):
    await hold_a_round(house, ALICE)
    tried = []

    def ranking(tx, board, scope):
        tried.append(board)
        raise ConnectionError

    monkeypatch.setattr(profiles, "ranking", ranking)
    with pytest.raises(Unavailable):
        await profiles.profile(house, ALICE.id, None)
    assert sorted(tried) == sorted(Board)
    assert house.database.reader.pool.checkedout() == 0
