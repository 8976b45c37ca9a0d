"""What the coach says of a move, checked against a board that is laid out afresh here."""

import pickle
import random
from collections import Counter

import pytest

from core.cards import CARDS, Card, Deck
from core.errors import Refusal
from core.solitaire import BlackjackSolitaire, advise, review, score
from core.solitaire.coach.drills import drill
from core.solitaire.coach.reviewing import judge, judge_move
from core.solitaire.position import Position
from core.solitaire.reasons import Fault, Line, Merit, Reason, Remark, reason
from tests.support import real_mistakes

GRID = [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [0, 11, 12, 13, 0], [0, 14, 15, 16, 0]]
LINES = {
    Line(is_row, number): [slot for slot in slots if slot]
    for is_row, lines in ((True, GRID), (False, zip(*GRID, strict=True)))
    for number, slots in enumerate(lines, start=1)
}


def total(values):
    return sum(values) + (10 if 1 in values and sum(values) < 12 else 0)


def facts(board, card, slot):
    """Every (kind, line, tally) that would be true to say of this move."""
    found = {(Fault.SPENDS_DISCARD, None, 0)} if slot > 16 else set()
    unseen = {each.points for each in CARDS if each != card and each not in board.values()}
    for line, slots in LINES.items():
        if slot not in slots:
            continue
        before = [board[each].points for each in slots if each in board]
        after = [*before, card.points]
        gaps, now, with_ten = len(slots) - len(after), total(after), total([*after, 10])
        was_lost, is_lost = total(before + [1] * (gaps + 1)) > 21, total(after + [1] * gaps) > 21

        def can_pair(cards, supply):
            pairs = [[*cards, *more][:2] for more in ((1, 10), (10, 1))]
            return any(total(pair) == 21 and set(pair[len(cards) :]) <= supply for pair in pairs)

        truths = {
            Merit.COMPLETES: not gaps and 17 <= now <= 21,
            Merit.SETS_UP: gaps == 1 and 10 in unseen and with_ten in (20, 21),
            Merit.USES_LOST_LINE: was_lost,
            Fault.BUSTS: is_lost and not was_lost,
            Fault.CLOSES_LOW: not gaps and now <= 19,
            Fault.CROWDS: gaps and not is_lost and 10 in unseen and with_ten > 21,
            Fault.SPENDS_SHORT_COLUMN: len(slots) == 2
            and can_pair(before, unseen | {card.points})
            and not can_pair(after, unseen),
        }
        for kind, is_true in truths.items():
            if is_true:
                found.add((kind, line, with_ten if kind is Merit.SETS_UP else now))
    return found


def check(found, board, card, better, worse):
    """Each remark is true of its own move, and cannot be said of the other."""
    assert found.merit or found.fault
    for remark, kinds, slot, other in (
        (found.merit, Merit, better, worse),
        (found.fault, Fault, worse, better),
    ):
        if remark:
            assert isinstance(remark.kind, kinds)
            assert remark.slot == slot
            assert (remark.kind, remark.line, remark.tally) in facts(board, card, slot)
            alike = [tally for kind, _, tally in facts(board, card, other) if kind is remark.kind]
            if remark.kind in (Merit.COMPLETES, Merit.SETS_UP):
                assert all(tally < remark.tally for tally in alike)
            else:
                assert not alike


def random_game(seed):
    rng = random.Random(seed)
    game = BlackjackSolitaire(Deck(rng.sample(CARDS, 52)))
    for slot in rng.sample(range(1, 21), 20):
        if not game.is_over:
            game = game.place(slot)
    return game


def test_every_reason_is_true_and_tells_the_moves_apart():
    rng, seen = random.Random(11), Counter()
    for _ in range(6000):
        card, *cards = rng.sample(CARDS, rng.randint(1, 19))
        better, worse, *slots = rng.sample(range(1, 21), 20)
        board = dict(zip(slots, cards, strict=False))
        if found := reason(board, card, better, worse):
            check(found, board, card, better, worse)
            seen.update(remark.kind for remark in (found.merit, found.fault) if remark)
    assert min(seen[kind] for kind in (*Merit, *Fault)) >= 50


def test_a_reason_with_both_halves():
    board = {11: Card.parse("KH"), 12: Card.parse("5D")}
    assert reason(board, Card.parse("6C"), 13, 5) == Reason(
        Remark(Merit.COMPLETES, 13, Line(is_row=True, number=3), 21),
        Remark(Fault.SPENDS_SHORT_COLUMN, 5, Line(is_row=False, number=5), 6),
    )


@pytest.mark.parametrize("slots", [(1, 10), (17, 18), (3, 12), (5, 5)])
def test_moves_with_no_simple_difference_get_no_reason(slots):
    assert reason({}, Card.parse("6C"), *slots) is None


@pytest.mark.parametrize("seed", range(3))
def test_single_moves_agree_with_the_whole_review(seed):
    game = random_game(seed)
    whole, mistakes = review(game), real_mistakes(game)
    assert [(m.number, m.position.card, m.slot, m.best) for m in mistakes] == [
        (d.number, d.card, d.slot, d.best) for d in whole.decisions if d.cost >= 0.3
    ]
    assert len(whole.outlook) == len(game.moves) + 1
    assert (whole.outlook[0], whole.outlook[-1]) == (whole.expected, game.score)
    assert judge_move(game, mistakes[0].number) == mistakes[0]
    assert pickle.loads(pickle.dumps(mistakes)) == mistakes
    for mistake in mistakes:
        assert mistake.cost == pytest.approx(whole.decisions[mistake.number - 1].cost)
        assert whole.outlook[mistake.number] == pytest.approx(mistake.expected - mistake.cost)
        if mistake.reason:
            position = mistake.position
            check(mistake.reason, position.board, position.card, mistake.best, mistake.slot)


def test_an_illegal_move_is_not_judged():
    game = random_game(0)
    for slot in 0, 21, game.moves[0]:
        with pytest.raises(Refusal):
            judge(Position.before(game, 2), slot)
    for number in 0, len(game.moves) + 1:
        with pytest.raises(ValueError, match="no move"):
            judge_move(game, number)


def test_drills_are_clear_varied_and_against_habit():
    drills = [drill(seed) for seed in range(40)]
    assert drills[0] == drill(0)
    assert len({position.code for position in drills}) == 40
    for position in drills:
        expected = advise(position.board, position.card).expected
        best = next(iter(expected))
        costs = {slot: expected[best] - value for slot, value in expected.items()}
        assert all(cost < 0.001 or cost >= 0.5 for cost in costs.values())
        greedy = max(sorted(costs), key=lambda s: score({**position.board, s: position.card}))
        right, wrong = judge(position, best), judge(position, greedy)
        assert wrong.cost >= 1
        assert (right.is_mistake, wrong.is_mistake) == (False, True)
        assert right.reason == wrong.reason
        check(right.reason, position.board, position.card, best, greedy)


def test_a_position_survives_its_code():
    for game in map(random_game, range(20)):
        for number in range(1, len(game.moves) + 1):
            position = Position.before(game, number)
            assert len(position.code) == 21
            assert Position.parse(position.code) == position


def test_codes_keep_their_meaning():
    assert Position.parse("a-Z" + "-" * 18) == Position({2: Card.parse("KS")}, Card.parse("AC"))


@pytest.mark.parametrize(
    "code", ["", "a", "-" * 21, "aa" + "-" * 19, "a1" + "-" * 19, "abcdefghijklmnopq----"]
)
def test_an_impossible_code_is_refused(code):
    with pytest.raises(ValueError, match=r"position|card"):
        Position.parse(code)
