"""Which duels are rated, and who is on the rating board."""

import pytest

from core.days import DAY
from core.modes import duel
from core.operator.audit import audit
from core.privacy import deletion
from tests.duels import HIGH, accepted, fill, give_up, rating_board, rating_of, results, won_by
from tests.faults.scenes import assert_sound, tamper
from tests.support import ALICE, BOB, dump, pass_time, player

CAROL, DAVE = player(3), player(4)


async def beat(app, *opponents):
    for opponent in opponents:
        await won_by(app, ALICE, opponent)


async def needs(app):
    found = await duel.candidate(app, ALICE.id)
    return found.duels_needed, found.opponents_needed


@pytest.mark.parametrize("slots", [[], [1], [17]], ids=["no card", "a card", "a discard"])
@pytest.mark.parametrize("ending", ["gives up", "runs out", "is deleted"])
async def test_a_forfeit_is_rated_only_after_a_card(app, clock, slots, ending):
    state = await accepted(app)
    await fill(app, state, ALICE)
    await fill(app, state, BOB, slots)
    if ending == "gives up":
        await give_up(app, state, BOB)
    elif ending == "is deleted":
        await deletion.forget(app, BOB.id)
    else:
        clock.advance(DAY)
    (ended,) = await pass_time(app)
    assert results(ended) == ["win", "loss"]
    is_rated = bool(await rating_of(app, ALICE))
    assert is_rated == ended.is_rated == (not ended.is_unplayed) == bool(slots)
    await assert_sound(app)


async def test_the_board_takes_five_duels_and_three_people(app):
    await beat(app, BOB, BOB, BOB, CAROL)
    assert await needs(app) == (1, 1)
    await beat(app, CAROL)
    unplayed = await accepted(app, ALICE, DAVE)
    await fill(app, unplayed, ALICE, HIGH)
    await give_up(app, unplayed, DAVE)
    await pass_time(app)
    assert (await needs(app), await rating_board(app)) == ((0, 1), {})
    await beat(app, DAVE)
    assert await rating_board(app) == {ALICE.id: round((await rating_of(app, ALICE)).value)}
    await assert_sound(app)


async def test_deleting_and_coming_back_makes_no_new_person(app, clock):
    for _ in range(5):
        await beat(app, BOB)
        await deletion.forget(app, BOB.id)
        clock.advance(DAY)
    await beat(app, BOB, CAROL)
    assert (await needs(app), await rating_board(app)) == ((0, 1), {})
    await assert_sound(app)


async def test_a_place_outlasts_the_opponents_who_earned_it(app):
    await beat(app, BOB, BOB, BOB, CAROL, DAVE)
    for each in (BOB, CAROL):
        await deletion.forget(app, each.id)
    await assert_sound(app)
    await beat(app, DAVE)
    assert list(await rating_board(app)) == [ALICE.id]
    await deletion.forget(app, ALICE.id)
    assert str(ALICE.id) not in str(await dump(app))


async def test_ninety_days_without_a_rated_duel_cost_the_place_and_not_the_rating(app, clock):
    await beat(app, BOB, BOB, CAROL, DAVE)
    clock.advance(DAY)
    await beat(app, BOB)
    earned = (await rating_of(app, ALICE)).value
    for seconds, is_ranked in ((90 * DAY - 1, True), (1, False)):
        clock.advance(seconds)
        await assert_sound(app)
        await pass_time(app)
        assert bool(await rating_board(app)) == is_ranked
        await assert_sound(app)
    assert (await rating_of(app, ALICE)).value == earned
    await beat(app, BOB)
    assert list(await rating_board(app)) == [ALICE.id]
    await assert_sound(app)


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE duel_ratings SET opponents = 3", "their number of opponents"),
        ("DELETE FROM timers WHERE name = 'duel.idle'", "their rating and its timer"),
        ("UPDATE duels SET both_placed = TRUE", "placed no card"),
        ("UPDATE duels SET both_placed = FALSE", "wrongly marked"),
        ("UPDATE duels SET is_rated = TRUE", "wrongly marked"),
    ],
)
async def test_the_audit_notices_tampering(app, clock, statement, problem):
    await beat(app, BOB)
    await fill(app, await accepted(app), ALICE)
    clock.advance(DAY)
    await pass_time(app)
    await tamper(app, statement)
    assert problem in " ".join((await audit(app)).problems)
