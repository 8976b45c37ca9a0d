from dataclasses import replace

import pytest

from core.days import DAY
from core.errors import Unavailable
from core.history import profiles
from core.privacy import status
from core.rankings.leaderboards import Leaderboard, leaderboard
from tests.support import ALICE, BOB, GUILD, LOSE, TIE, WIN, hold_a_round


async def listed(app, who, board="bankroll", is_global=False):
    return [(row.name, row.value) for row in (await leaderboard(app, who, board, is_global)).rows]


async def test_a_tie_neither_extends_nor_ends_a_streak(app, stack):
    for cards in (WIN, TIE, WIN, LOSE, WIN):
        stack(cards)
        await hold_a_round(app, ALICE)
    assert await listed(app, ALICE, "streak") == [("Alice", 2)]


async def test_a_nickname_stays_in_its_server_while_the_money_follows_everywhere(app, stack):
    stack(WIN)
    here, there = replace(ALICE, nick="Ace"), replace(ALICE, guild_id=GUILD + 1, nick="Queen")
    await hold_a_round(app, here)
    await hold_a_round(app, there)
    await hold_a_round(app, replace(ALICE, guild_id=None))
    assert await listed(app, here) == [("Ace", 4_250)]
    assert await listed(app, there) == [("Queen", 4_250)]
    assert await listed(app, here, is_global=True) == [("Alice", 4_250)]
    assert await listed(app, replace(BOB, guild_id=GUILD + 2)) == []


async def test_players_fall_off_a_server_after_90_days_and_come_back_by_playing(app, clock, stack):
    stack(TIE)
    await hold_a_round(app, ALICE)
    clock.advance(90 * DAY)
    await hold_a_round(app, replace(ALICE, guild_id=None))
    assert await listed(app, BOB) == [("Alice", 2_000)]
    clock.advance(DAY)
    assert await listed(app, BOB) == []
    assert await listed(app, BOB, is_global=True) == [("Alice", 2_000)]
    await hold_a_round(app, ALICE)
    assert await listed(app, BOB) == [("Alice", 2_000)]


async def test_hiding_lasts_through_play_and_can_be_undone(app, stack):
    stack(WIN)
    await status.set_hidden(app, BOB, True)
    await hold_a_round(app, ALICE)
    await status.set_hidden(app, ALICE, True)
    for who in (ALICE, BOB):
        await hold_a_round(app, who)
    assert await listed(app, BOB, is_global=True) == []
    assert await profiles.ranks(app, ALICE.id, None) == {}
    assert await listed(app, BOB) == [("Alice", 3_500), ("Bob", 2_750)]
    await status.set_hidden(app, ALICE, False)
    assert await listed(app, BOB, is_global=True) == [("Alice", 3_500)]


async def test_a_page_that_no_longer_exists_shows_the_first(app):
    await hold_a_round(app, ALICE)
    shown = await leaderboard(app, ALICE, "bankroll", True, 5)
    assert (shown.page, len(shown.rows)) == (0, 1)


async def test_a_profile_that_fails_leaves_no_read_running(app, monkeypatch):
    await hold_a_round(app, ALICE)

    def ranking(leaderboard, tx, scope):
        raise ConnectionError

    monkeypatch.setattr(Leaderboard, "ranking", ranking)
    with pytest.raises(Unavailable):
        await profiles.ranks(app, ALICE.id, None)
    assert app.database.reader.sync_engine.pool.checkedout() == 0
