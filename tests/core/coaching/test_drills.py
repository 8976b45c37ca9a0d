import asyncio
import random

import pytest

from bot.feature_list import FEATURES
from core.blackjack import Blackjack, odds
from core.blackjack import drills as practice
from core.blackjack.drills import Position
from core.cards import CARDS, Deck
from core.coaching import drills, grading
from core.coaching.drills import DrillSet, NoSuchDrill
from core.days import DAY
from core.modes import blackjack, daily, solitaire, solo21
from core.operator.audit import audit
from core.privacy import deletion
from core.runtime.app import read
from core.twentyone import Move
from tests import duels
from tests.faults.scenes import assert_sound, tamper
from tests.support import ALICE, BOB, LOSE, dump, fill_board, hold_a_round, pass_time, rows


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    monkeypatch.setattr("core.shuffle.secrets.token_bytes", random.Random(5).randbytes)


async def due(app, topic, who=ALICE):
    await grading.grade_all(app)
    counts = {name: (await drills.ask(app, who, name)).due for name in FEATURES.drills}
    assert await read(drills.look)(app, who) == sum(counts.values())
    return counts[topic]


async def hold_rounds(app, count):
    for _ in range(count):
        await hold_a_round(app, ALICE, "0.01")
    await grading.grade_all(app)


def worst_move(drill):
    topic = FEATURES.drills[drill.topic].topic
    return max(topic.moves(drill.position), key=lambda move: topic.cost(drill.position, move))


async def test_a_double_press_counts_once_even_across_midnight(app, stack, clock):
    stack(LOSE)
    await hold_rounds(app, 1)
    asked = await drills.ask(app, ALICE, "21")
    answers = await asyncio.gather(*(drills.answer(app, ALICE, asked, "hit") for _ in range(2)))
    clock.advance(DAY)
    answers.append(await drills.answer(app, ALICE, asked, "hit"))
    assert [each.days_left for each in answers] == [1, 1, 1]
    assert await due(app, "21") == 1


async def test_a_double_press_counts_once_on_the_oldest_mistake_too(app, stack, clock):
    stack(LOSE)
    await hold_rounds(app, 1)
    await drills.answer(app, ALICE, await drills.ask(app, ALICE, "21"), "hit")
    clock.advance(DAY)
    stack.deck = None
    await hold_rounds(app, 110)
    asked = await drills.ask(app, ALICE, "21")
    assert asked.due == drills.KEPT + 1
    answers = [await drills.answer(app, ALICE, asked, move) for move in ("hit", "hold")]
    assert [each.days_left for each in answers] == [0, 0]


async def test_an_open_game_and_another_players_give_no_drill(app, stack):
    stack("KH 9S 9D 8C AC")  # Hitting on 19 is a mistake.
    game = (await solo21.deal(app, ALICE, "1")).game_id
    await solo21.play(app, ALICE, game, 0, Move.HIT)
    await fill_board(app, ALICE, await solitaire.deal(app, ALICE), range(1, 16))
    assert (await due(app, "21"), await due(app, "solitaire")) == (0, 0)
    await solo21.play(app, ALICE, game, 1, Move.HOLD)
    assert (await due(app, "21"), await due(app, "21", BOB)) == (1, 0)


async def test_the_daily_deal_gives_no_drill_until_it_is_revealed(app, clock):
    await fill_board(app, ALICE, (await daily.start(app, ALICE)).layout)
    assert await due(app, "solitaire") == 0
    clock.advance(DAY)
    assert await due(app, "solitaire") > 0


async def test_a_new_position_that_is_missed_returns_too(app, clock):
    await solo21.deal(app, ALICE, "1")
    asked = await drills.ask(app, ALICE, "blackjack")
    assert (await drills.answer(app, ALICE, asked, worst_move(asked))).days_left == 2
    assert await due(app, "blackjack") == 0
    clock.advance(DAY)
    assert (await drills.ask(app, ALICE, "blackjack")).position == asked.position
    await assert_sound(app)


async def test_a_set_never_asks_a_new_position_twice(app, monkeypatch):
    seeds = iter([1, 1, 1, 2])
    monkeypatch.setattr(drills.secrets, "randbits", lambda _: next(seeds))
    first = await drills.ask(app, ALICE, "21")
    given = await drills.answer(app, ALICE, first, "hit")
    second = await drills.ask(app, ALICE, "21", DrillSet().after(first.position, given.verdict))
    assert second.position != first.position


async def test_few_are_kept_and_new_ones_push_out_none_that_is_being_learned(app, clock):
    await hold_rounds(app, 5)
    missed = await drills.ask(app, ALICE, "21")
    await drills.answer(app, ALICE, missed, worst_move(missed))
    clock.advance(DAY)
    await hold_rounds(app, 110)
    asked = await drills.ask(app, ALICE, "21")
    assert (asked.position, asked.due) == (missed.position, drills.KEPT + 1)
    await assert_sound(app)
    await deletion.forget(app, ALICE.id)
    assert await rows(app, "SELECT * FROM mistakes") == []


@pytest.mark.parametrize(
    ("topic", "position", "move"),
    [
        ("poker", "j-kf", "hit"),
        ("21", "j-jj", "hit"),
        ("21", "j-kf", "double"),
        ("solitaire", "ab" + "-" * 19, "1"),
        ("solitaire", "", "1"),
        ("blackjack", "j-kf-13", "hit"),
        ("blackjack", "j-kf-00", "double"),
    ],
)
async def test_an_answer_that_makes_no_sense_is_refused(app, topic, position, move):
    await solo21.deal(app, ALICE, "1")
    before = await dump(app)
    with pytest.raises(NoSuchDrill):
        await drills.answer(app, ALICE, drills.Drill(topic, position, 1), move)
    assert await dump(app) == before


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE mistakes SET days_right = 1", "impossible progress"),
        ("UPDATE mistakes SET move = 'hit'", "not a mistake of theirs"),
        ("UPDATE mistakes SET game_id = 7", "not a mistake of theirs"),
        ("UPDATE gradebooks SET grades = grades || '1'", "blackjack grades is"),
        ("UPDATE seats SET hinted_at = 0, hints = '0 9'", "hints do not fit"),
    ],
)
async def test_the_audit_notices_tampering(app, statement, finding):
    for _ in range(4):
        shown = await blackjack.deal(app, ALICE, "1")
        if not shown.view.is_over:
            await blackjack.play(app, ALICE, shown.game_id, 0, "stand")
    await hold_rounds(app, 5)
    await assert_sound(app)
    await tamper(app, statement)
    assert finding in "\n".join((await audit(app)).problems)


def test_a_blackjack_position_keeps_all_that_bears_on_the_move():
    rng, splits = random.Random(2), 0
    for _ in range(80):
        game = Blackjack.deal(Deck(rng.sample([c for c in CARDS if c.points > 5], 32)), 500)
        while not game.is_over:
            view, funds = game.view(), rng.choice([0, 499, 500, 1_000, 1_500, 9_000])
            code, exact = Position.of(view, funds).code, odds(view, funds)
            assert practice.moves(code) == list(view.moves(funds))
            assert all(practice.cost(code, move) == exact.cost(move) for move in exact.gains)
            splits += view.is_split
            game = game.play(view.moves(funds)[-1], funds)
    assert splits


async def test_a_duel_gives_no_drill_until_both_have_finished(app):
    state = await duels.accepted(app)
    await duels.fill(app, state, ALICE)
    assert await due(app, "solitaire") == 0
    await duels.fill(app, state, BOB)
    await pass_time(app)
    assert await due(app, "solitaire") > 0
    await assert_sound(app)
