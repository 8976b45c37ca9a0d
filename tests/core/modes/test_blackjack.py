"""Every stake in a round of blackjack is taken once and settled once."""

import asyncio

import pytest

from core.admin.seasons import end_season
from core.blackjack import Move
from core.blackjack.game import CannotAfford
from core.coaching import reviews
from core.history import records
from core.modes import blackjack, solo21
from core.operator.audit import audit
from core.play.games import GameGone, Note
from core.players import bank
from core.privacy import deletion
from tests.support import ALICE, account, dump, rows

EIGHTS = "8H KS 8D 7C 3S 2S QH 9D"  # The dealer has 17. Split, the hands are 11 and 10.
NATURAL = "AH 9S KD 8C"


async def play(app, shown, *moves):
    for move in moves:
        shown = await blackjack.play(app, ALICE, shown.game_id, shown.ply, Move(move))
    return shown


async def ledger(app):
    entries = await rows(app, "SELECT kind, amount FROM ledger ORDER BY number")
    return [tuple(entry) for entry in entries[1:]]


async def assert_only_the_decks_are_stacked(app):
    assert [each for each in (await audit(app)).problems if "its deck" not in each] == []


async def test_a_split_and_two_doubles_take_four_stakes_and_pay_once(app, stack):
    stack(EIGHTS)
    ended = await play(app, await blackjack.deal(app, ALICE, "5"), "split", "double", "double")
    assert await ledger(app) == [("wager", -500)] * 4 + [("win", 4_000)]
    assert (ended.funds.bankroll, ended.funds.in_play) == (4_000, 0)
    assert (await records.record(app, ALICE, ended.game_id)).moves == ["split", "double", "double"]
    assert (await account(app, ALICE)).wins == 0  # in 21
    assert await rows(app, "SELECT * FROM standings WHERE board = 'streak'") == []
    await assert_only_the_decks_are_stacked(app)


@pytest.mark.parametrize(
    ("cards", "entry"),
    [(NATURAL, ("win", 12)), ("AH AS KD KC", ("tie", 5)), ("9H AS KD KC", ("lose", 0))],
)
async def test_a_blackjack_is_settled_with_its_deal(app, stack, cards, entry):
    stack(cards)
    assert (await blackjack.deal(app, ALICE, "0.05")).view.is_over
    assert await ledger(app) == [("wager", -5), entry]
    await assert_only_the_decks_are_stacked(app)


@pytest.mark.parametrize("move", ["double", "split"])
async def test_a_double_click_stakes_once(app, stack, move):
    stack(EIGHTS)
    dealt = await blackjack.deal(app, ALICE, "5")
    both = await asyncio.gather(play(app, dealt, move), play(app, dealt, move))
    assert {shown.note for shown in both} == {None, Note.OUT_OF_DATE}
    assert (await ledger(app)).count(("wager", -500)) == 2


async def test_a_double_click_on_play_again_stakes_once_though_a_blackjack_ends_it(
    app, stack, clock
):
    stack(NATURAL)
    after = (await blackjack.deal(app, ALICE, "5")).game_id
    one, two = await asyncio.gather(*(blackjack.deal(app, ALICE, "5", after) for _ in "12"))
    assert one.game_id == two.game_id != after
    clock.advance(60)
    assert (await blackjack.deal(app, ALICE, "5", after)).game_id > one.game_id


@pytest.mark.parametrize("move", ["double", "split"])
async def test_funds_spent_in_another_game_cannot_be_staked(app, stack, move):
    stack(EIGHTS)
    dealt = await blackjack.deal(app, ALICE, "10")
    await solo21.deal(app, ALICE, "0.01")
    before = await dump(app)
    with pytest.raises(CannotAfford):
        await play(app, dealt, move)
    assert await dump(app) == before


async def test_a_move_that_could_not_be_afforded_is_no_mistake(app, stack):
    stack("6H KS 5D 6C KD")
    ended = await play(app, await blackjack.deal(app, ALICE, "all"), "hit")
    (decision,) = (await reviews.review(app, ALICE, ended.game_id)).analysis.decisions
    assert (decision.funds, decision.was_best) == (0, True)


async def test_a_seasons_end_stands_on_both_hands_and_blames_nobody(app, stack):
    stack(EIGHTS)
    split = await play(app, await blackjack.deal(app, ALICE, "5"), "split")
    await end_season(app)
    assert (await ledger(app))[:3] == [("wager", -500), ("wager", -500), ("lose", 0)]
    assert (await play(app, split, "double")).note is Note.OUT_OF_DATE
    review = await reviews.review(app, ALICE, split.game_id)
    assert [decision.move for decision in review.analysis.decisions] == ["split"]
    await assert_only_the_decks_are_stacked(app)


async def test_a_deletion_between_two_hands_leaves_nothing(app, stack):
    stack(EIGHTS)
    between = await play(app, await blackjack.deal(app, ALICE, "5"), "split", "double")
    await deletion.forget(app, ALICE.id)
    with pytest.raises(GameGone):
        await play(app, between, "double")
    stored = await dump(app)
    assert stored["games"] == stored["seats"] == stored["ledger"] == []
    assert (await bank.funds(app, ALICE)).in_play == 0
    await assert_only_the_decks_are_stacked(app)
