"""Races: each duel ends once and moves each rating once, in one process or in two."""

import asyncio
from random import Random

import pytest

from core.days import DAY
from core.feature_list import open_app
from core.modes import duel, solitaire
from core.modes.duel.use_cases import TooManyDuels
from core.privacy import deletion
from tests.duels import CHANNEL, HIGH, accepted, challenged, fill, rating_of, results, won_by
from tests.faults.duel_model import Duelists
from tests.faults.scenes import assert_sound
from tests.support import ALICE, BOB, Clock, pass_time, player, rows

ROUNDS = 4  # A race goes differently each time.


@pytest.fixture
async def other(app, database_url, clock):
    """A second process, as far as the database can tell."""
    opened = await open_app(database_url, clock=clock)
    yield opened
    await opened.close()


async def last_move(app, who, shown):
    """As the bot does it: the move, and then the timer."""
    placed = await solitaire.place(app, who, shown.game_id, 15, HIGH[15])
    await pass_time(app)
    return placed


async def test_of_two_who_accept_at_once_one_gets_the_duel(app, other):
    for number in range(ROUNDS):
        made = await challenged(app, player(number))
        one, two = await asyncio.gather(
            duel.accept(app, ALICE, made.id), duel.accept(other, BOB, made.id)
        )
        assert one == two
        assert one.players[1].user_id in (ALICE.id, BOB.id)
    assert await rows(app, "SELECT count(*) FROM games") == [(2 * ROUNDS,)]
    await assert_sound(app)


async def test_both_finishing_at_once_ends_the_duel_once(app, other):
    for number in range(ROUNDS):
        rival = player(number)
        state = await accepted(app, ALICE, rival)
        mine, theirs = [await fill(app, state, who, HIGH[:15]) for who in (ALICE, rival)]
        await asyncio.gather(
            last_move(app, ALICE, mine),
            last_move(other, rival, theirs),
            last_move(other, ALICE, mine),
            duel.catch_up(app, state.id),
        )
        assert results(await duel.look(app, state.id)) == ["draw", "draw"]
        assert (await rating_of(app, rival)).duels == 1
    assert (await rating_of(app, ALICE)).duels == ROUNDS
    await assert_sound(app)


async def test_a_last_move_racing_the_deadline_counts_only_if_its_player_saw_it(app, other, clock):
    other.database.clock = late = Clock()  # For this process, time has just run out.
    for number in range(ROUNDS):
        state = await accepted(app, player(number), BOB)
        await fill(app, state, player(number))
        shown = await fill(app, state, BOB, HIGH[:15])
        clock.advance(DAY - 1)
        late.now = clock.now + 1
        racers = [last_move(app, BOB, shown), pass_time(other)]
        order = -1 if number % 2 else 1
        placed, _ = (await asyncio.gather(*racers[::order]))[::order]
        expected = ["win", "loss"] if placed.score is None else ["draw", "draw"]
        assert results(await duel.look(app, state.id)) == expected
    assert (await rating_of(app, BOB)).duels == ROUNDS
    await assert_sound(app)


async def test_one_players_duels_ending_together_each_move_the_rating(app, other, clock):
    states = [await accepted(app, ALICE, player(number)) for number in range(ROUNDS)]
    for number, state in enumerate(states):
        await fill(app, state, ALICE)
        await fill(app, state, player(number), HIGH[:1])
    clock.advance(DAY)
    await asyncio.gather(pass_time(app), *(duel.catch_up(other, each.id) for each in states[::-1]))
    assert (await rating_of(app, ALICE)).wins == ROUNDS
    await assert_sound(app)


async def test_a_deletion_racing_the_end_leaves_the_other_one_result(app, other, clock):
    for number in range(ROUNDS):
        state = await accepted(app, player(number), BOB)
        shown = await fill(app, state, BOB, HIGH[:15])
        await fill(app, state, player(number), HIGH[:1])
        await solitaire.give_up(app, player(number), state.players[0].game_id, 1)
        await asyncio.gather(last_move(app, BOB, shown), deletion.forget(other, player(number).id))
        assert results(await duel.look(app, state.id)) == ["loss", "win"]
    assert (await rating_of(app, BOB)).wins == ROUNDS
    await assert_sound(app)


async def test_the_limits_hold_when_presses_come_together(app, other):
    sent = await asyncio.gather(challenged(app, ALICE, BOB), challenged(other, BOB, ALICE))
    assert sum(bool(each.notice_for) for each in sent) == 1
    tries = (challenged(each, ALICE) for each in (app, other) * 3)
    made = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(isinstance(each, TooManyDuels) for each in made) == 2

    last = await won_by(app, player(1), player(2))
    both = await asyncio.gather(
        duel.rematch(app, player(1), last.id, CHANNEL),
        duel.rematch(other, player(2), last.id, CHANNEL),
    )
    assert both[0].id == both[1].id
    assert {each.stage for each in both} == {"challenge", "playing"}
    await assert_sound(app)


async def test_of_two_processes_one_gets_each_notice(app, other):
    async def claims(state):
        tries = (duel.claim_notice(each, state.id, state.notice_for) for each in (app, other) * 2)
        return sum(map(bool, await asyncio.gather(*tries)))

    for number in range(ROUNDS):
        made = await challenged(app, player(number), BOB)
        assert await claims(made) == 1
        state = await duel.accept(other, BOB, made.id)
        assert await claims(state) == 1
        await fill(app, state, BOB)
        await pass_time(app)
        await fill(other, state, player(number))
        ended, _ = await asyncio.gather(duel.see(other, player(number), state.id), pass_time(app))
        assert (ended.notice_for, await claims(ended)) == (BOB.id, 1)


async def test_a_crowd_of_duelists_gets_what_the_model_says(app, clock, no_faults):
    random = Random(21)
    crowd = Duelists(app, clock, random, 5)
    for turn in range(1, 61):
        clock.advance(DAY // 2 if turn % 15 == 0 else 5)
        await asyncio.gather(*crowd.act())
        if random.random() < 0.7:
            await pass_time(app)
            crowd.pass_time()
        await crowd.compare()
    assert crowd.done["duel_move"]
    assert set(crowd.seen) == {"decided", "void", "cancelled", "lapsed"}
    await assert_sound(app)
