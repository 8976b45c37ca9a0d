"""What the coach says of a move, checked against a board that is laid out afresh here."""

import pickle
import random
from collections import Counter

import pytest

from core.cards import CARDS, Card, Deck
from core.errors import Refusal
from core.solitaire import BlackjackSolitaire, advise, review, score
from core.solitaire.coach.drills import drill
from core.solitaire.coach.reviewing import Placement, judge, judge_move
from core.solitaire.habits import Habit, habit_missed, lesson
from core.solitaire.position import Position
from core.solitaire.reasons import Fault, Line, Merit, Reason, Remark, changes, comparison, reason
from tests.support import real_mistakes

GRID = [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [0, 11, 12, 13, 0], [0, 14, 15, 16, 0]]
LINES = {
    Line(is_row, number): [slot for slot in slots if slot]
    for is_row, lines in ((True, GRID), (False, zip(*GRID, strict=True)))
    for number, slots in enumerate(lines, start=1)
}
SHORT = {1, 5, 6, 10}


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

        is_pair = len(slots) == 2 and now == 21
        truths = {
            Merit.COMPLETES: not gaps and 17 <= now <= 21 and not is_pair,
            Merit.MAKES_PAIR: is_pair,
            Merit.STARTS_PAIR: len(slots) == 2 and gaps and can_pair(after, unseen),
            Merit.SETS_UP: gaps == 1
            and 10 in unseen
            and with_ten in (20, 21)
            and not (len(slots) == 2 and can_pair(after, unseen)),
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


def held(board, line):
    return [board[slot].points for slot in LINES[line] if slot in board]


def must_bust(board, line):
    return sum(board[slot].points if slot in board else 1 for slot in LINES[line]) > 21


def is_true_answer(remark, other, board, card):
    """Whether a remark that only answers the other move's is true, and does answer it."""
    after = {**board, remark.slot: card}
    own = [line for line, slots in LINES.items() if remark.slot in slots]
    gaps = {line: len(LINES[line]) - len(held(after, line)) for line in own}
    is_same_line_untouched = other.line and remark.line == other.line and other.line not in own
    return {
        Merit.SPARES: is_same_line_untouched
        and other.kind in (Fault.BUSTS, Fault.CLOSES_LOW, Fault.CROWDS)
        and remark.tally == total(held(after, other.line))
        and not must_bust(after, other.line),
        Merit.KEEPS_SHORT_COLUMN: is_same_line_untouched
        and other.kind is Fault.SPENDS_SHORT_COLUMN,
        Merit.FITS: other.slot > 16 and own and not any(must_bust(after, line) for line in own),
        Fault.COMPLETES_NOTHING: other.kind is Merit.COMPLETES and own and all(gaps.values()),
        Fault.SETS_UP_NOTHING: other.kind is Merit.SETS_UP
        and own
        and not any(
            gaps[line] == 1 and total([*held(after, line), 10]) in (20, 21) for line in own
        ),
        Fault.WASTES_PAIR_CARD: card.points in (1, 10)
        and other.slot in SHORT
        and remark.slot not in SHORT,
        Fault.USES_LIVE_LINES: other.kind is Merit.USES_LOST_LINE
        and own
        and not any(must_bust(after, line) for line in own),
    }.get(remark.kind)


def check(found, board, card, better, worse):
    """Each remark is true of its own move, and cannot be said of the other."""
    assert found.merit or found.fault
    for remark, opposite, kinds, slot, other in (
        (found.merit, found.fault, Merit, better, worse),
        (found.fault, found.merit, Fault, worse, better),
    ):
        if not remark:
            continue
        assert isinstance(remark.kind, kinds)
        assert remark.slot == slot
        if opposite and is_true_answer(remark, opposite, board, card):
            continue
        assert (remark.kind, remark.line, remark.tally) in facts(board, card, slot)
        alike = [tally for kind, _, tally in facts(board, card, other) if kind is remark.kind]
        if remark.kind in (Merit.COMPLETES, Merit.SETS_UP):
            assert all(tally < remark.tally for tally in alike)
        else:
            assert not alike


def random_positions(count):
    """Each is a board, a card, and two empty slots."""
    rng = random.Random(11)
    for _ in range(count):
        card, *cards = rng.sample(CARDS, rng.randint(1, 19))
        one, other, *slots = rng.sample(range(1, 21), 20)
        yield dict(zip(slots, cards, strict=False)), card, one, other


def random_game(seed):
    rng = random.Random(seed)
    game = BlackjackSolitaire(Deck(rng.sample(CARDS, 52)))
    for slot in rng.sample(range(1, 21), 20):
        if not game.is_over:
            game = game.place(slot)
    return game


def test_every_reason_is_true_and_tells_the_moves_apart():
    seen = Counter()
    for position in random_positions(20_000):
        if found := reason(*position):
            check(found, *position)
        if both := comparison(*position):
            check(both, *position)
            seen.update([both.merit.kind, both.fault.kind])
    assert min(seen[kind] for kind in (*Merit, *Fault)) >= 50, seen


def test_the_changes_are_those_of_the_slots_row_and_column():
    for board, card, slot, _ in random_positions(6000):
        after = {**board, slot: card}
        assert [
            (each.before, each.after, each.gaps, each.line) for each in changes(board, card, slot)
        ] == [
            (total(held(board, line)), total(held(after, line)), len({*slots} - {*after}), line)
            for line, slots in LINES.items()
            if slot in slots
        ]


def habits_kept(board, card, slot):
    """Whether a move follows each habit, in the order in which they are tried."""
    after, is_discard = {**board, slot: card}, slot > 16
    long_rows = [line for line, slots in LINES.items() if len(slots) == 5 and slot in slots]
    return {
        Habit.SHORT_COLUMNS: (slot in SHORT) == (card.points in (1, 10)),
        Habit.DISCARD_BIG_CARDS: is_discard and card.points in (9, 10),
        Habit.SAVE_DISCARDS: not is_discard or (card.points in (9, 10) and len(after) > 8),
        Habit.LONG_ROWS: any(must_bust(after, line) for line in long_rows),
    }


def test_a_habit_is_one_that_the_best_move_keeps_and_the_move_made_does_not():
    seen = Counter()
    for board, card, slot, best in random_positions(6000):
        ours, theirs = habits_kept(board, card, best), habits_kept(board, card, slot)
        missed = next((habit for habit in ours if ours[habit] and not theirs[habit]), None)
        assert habit_missed(board, card, slot, best) == missed
        seen[missed] += 1
    assert min(seen[habit] for habit in Habit) >= 50


def test_the_lesson_is_the_costliest_habit_that_several_real_mistakes_share():
    def played(*costs):
        moves = zip(Deck.parse("2C 3C 4C 5C"), (1, 5, 17, 18), costs, strict=True)
        return [Placement(0, card, slot, 12, cost, False) for card, slot, cost in moves]

    assert lesson(played(1, 1, 2, 0.5)) == (Habit.SAVE_DISCARDS, 2)
    assert lesson(played(1, 1, 9, 0.2)) == (Habit.SHORT_COLUMNS, 2)
    assert lesson(played(1, 0, 9, 0)) is None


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
        expected = advise(mistake.position.board, mistake.position.card).expected
        assert whole.outlook[mistake.number] == pytest.approx(expected[mistake.slot])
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
        assert (right.reason, right.worse, right.margin) == (wrong.reason, greedy, wrong.cost)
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
