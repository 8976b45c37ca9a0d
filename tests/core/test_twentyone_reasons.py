"""What the coach says of a round, checked by dealing out every unseen card."""

import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

from core.cards import CARDS, Deck, Hand
from core.twentyone import Game21, Move, Outcome, odds
from core.twentyone.drills import Position, drill
from core.twentyone.reasons import Habit, Why, habit, held_low_on_ace, hole_cards, reason
from core.twentyone.text import reason_text


def total(values):
    return sum(values) + (10 if 1 in values and sum(values) < 12 else 0)


def values_of(cards):
    return [card.points for card in cards]


def unseen_values(face_up, hand):
    return values_of(set(CARDS) - {*face_up, *hand})


def dealers(face_up, hand):
    """The value and the dealer's tally for each unseen card that would have played this way."""
    shown, found = values_of(face_up), []
    for hole in unseen_values(face_up, hand):
        high = [11 if value == 1 else value for value in (hole, *shown)]
        if sum(high) >= 15 and (len(high) == 2 or sum(high[:-1]) < 15):
            found.append((hole, total([hole, *shown])))
    return found


def holding(you, dealer):
    if dealer > 21 or you > dealer:
        return Outcome.WIN
    return Outcome.TIE if you == dealer else Outcome.LOSE


@pytest.fixture(scope="module")
def positions():
    tie = Hand.parse("7C 10S"), Hand.parse("AD 8D")  # Equal moves are too rare to leave to chance.
    rng, found = random.Random(21), [(*tie, odds(*tie))]
    while len(found) < 3000:
        game = Game21.deal(Deck(rng.sample(CARDS, 52)), 100)
        while not game.is_over:
            face_up, hand = game.view().face_up, game.players[0].hand
            found.append((face_up, hand, odds(face_up, hand)))
            game = game.hit()
    return found


def test_every_reason_is_true(positions):
    seen = set()
    for face_up, hand, chances in positions:
        found, holes = reason(chances), dealers(face_up, hand)
        results = Counter(holding(hand.tally, dealer) for _, dealer in holes)
        unseen, room = unseen_values(face_up, hand), 21 - sum(values_of(hand))
        too_big = sum(value > room for value in unseen)
        bust = Fraction(
            sum(too_big - (hole > room) for hole, _ in holes), len(holes) * (len(unseen) - 1)
        )
        wins = Fraction(results[Outcome.WIN], len(holes))
        edge = chances.hit.gain() - (wins * 3 / 2 - Fraction(results[Outcome.LOSE], len(holes)))
        assert (found.bust, found.holding_wins) == (bust, wins)
        assert {
            Why.ALREADY_WON: wins == 1,
            Why.NO_DIFFERENCE: edge == 0,
            Why.TOO_RISKY: edge < 0 and bust >= 0.25,
            Why.GOOD_ENOUGH: edge < 0 and bust < 0.25,
            Why.HOLDING_LOSES: edge > 0 and set(results) == {Outcome.LOSE},
            Why.HOLDING_TIES: edge > 0 and set(results) == {Outcome.TIE},
            Why.CANNOT_BUST: edge > 0 and bust == 0,
            Why.HOLDING_CANNOT_WIN: edge > 0 and wins == 0 < bust,
            Why.HOLDING_WINS_TOO_LITTLE: edge > 0 and 0 < wins < chances.hit.win + chances.hit.tie,
        }[found.why], (face_up, hand)
        assert "{" not in reason_text(chances)
        seen.add(found.why)
    assert seen == set(Why)


def test_a_reason_compares_the_move_made_with_the_best(positions):
    against = {Move.HIT: set(), Move.HOLD: set()}
    for _, _, chances in positions:
        for move in filter(chances.cost, Move):
            against[move].add(reason(chances).why)
    assert against[Move.HIT] == {Why.ALREADY_WON, Why.TOO_RISKY, Why.GOOD_ENOUGH}
    assert against[Move.HOLD] == set(Why) - against[Move.HIT] - {Why.NO_DIFFERENCE}


def test_the_hole_cards_are_all_that_fit_and_no_others(positions):
    for face_up, hand, _ in positions:
        holes, groups = dealers(face_up, hand), hole_cards(face_up, hand)
        assert len(groups) <= 4
        assert sum(group.chance for group in groups) == 1
        listed = [value for group in groups for value in group.values]
        assert len(listed) == len(set(listed))
        for group in groups:
            inside = [(hole, has) for hole, has in holes if {1: 11}.get(hole, hole) in group.values]
            assert len(set(inside)) == len(group.values)
            assert group.chance == Fraction(len(inside), len(holes))
            assert list(group.tallies) == sorted({has for _, has in inside})
            assert {has > 21 for _, has in inside} == {group.is_bust}
            assert len({holding(hand.tally, has) for _, has in inside}) == 1


@pytest.mark.parametrize(
    ("face_up", "hand", "lines"),
    [
        ("6C", "10S 2D", [("9", "15"), ("10", "16"), ("A", "17")]),
        ("KS QD", "9H 3C", [("2-4", "22-24")]),
        ("AS", "AH 7D", [("4-6 A", "12 15-17"), ("7", "18"), ("8-10", "19-21")]),
    ],
)
def test_hole_cards_in_brief(face_up, hand, lines):
    groups = hole_cards(Hand.parse(face_up), Hand.parse(hand))
    assert [(group.values_text, group.tallies_text) for group in groups] == lines


def test_a_dealer_holds_low_only_on_an_ace():
    rng = random.Random(2)
    hands = [Game21.deal(Deck(rng.sample(CARDS, 52)), 1).dealer for _ in range(2000)]
    low = [hand for hand in hands if total(values_of(hand)) < 15]
    assert low
    assert low == list(filter(held_low_on_ace, hands))


def test_every_mistake_has_a_habit_that_describes_it(positions):
    seen = set()
    for face_up, hand, chances in positions:
        holes, is_safe = dealers(face_up, hand), sum(values_of(hand)) + 10 <= 21
        likely_bust = sum(has > 21 for _, has in holes) > len(holes) / 2
        for move in Move:
            found = habit(face_up, hand, move) if chances.cost(move) else None
            hard_hold = move is Move.HOLD and not is_safe
            low_hold = hard_hold and 12 <= hand.tally <= 16
            assert {
                None: True,
                Habit.HITS_AGAINST_LIKELY_BUST: move is Move.HIT and likely_bust,
                Habit.HITS_GOOD_HAND: move is Move.HIT and not likely_bust,
                Habit.HOLDS_SAFE_HAND: move is Move.HOLD and is_safe,
                Habit.HOLDS_HIGH_HAND: hard_hold and hand.tally >= 17,
                Habit.HOLDS_LOW_AFTER_DRAW: low_hold and len(face_up) > 1,
                Habit.HOLDS_LOW_WITHOUT_DRAW: low_hold and len(face_up) == 1,
            }[found]
            seen.add(found)
    assert seen == {None, *Habit}


def test_drills_are_clear_varied_and_against_habit():
    drills = [drill(seed) for seed in range(200)]
    assert drills[:5] == [drill(seed) for seed in range(5)]
    assert len(set(drills)) > 190
    answers = Counter()
    for position in drills:
        chances, tally = odds(position.face_up, position.hand), position.hand.tally
        assert abs(chances.hit.gain() - chances.hold.gain()) >= Fraction(1, 10)
        assert tally >= 15 if chances.best is Move.HIT else tally < 17
        answers[chances.best] += 1
    assert min(answers[move] for move in Move) > 70


def test_a_position_survives_its_code_and_a_pickle(positions):
    for face_up, hand, chances in positions[:500]:
        position = Position(face_up, hand)
        assert len(position.code) <= 20
        assert Position.parse(position.code) == position
        sent = position, reason(chances), hole_cards(face_up, hand)
        assert pickle.loads(pickle.dumps(sent)) == sent


def test_codes_keep_their_meaning():
    assert Position.parse("f-Wo") == Position(Hand.parse("6C"), Hand.parse("10S 2D"))


@pytest.mark.parametrize("code", ["", "f", "-Wo", "f-W", "f-Wf", "f-W1", "f-W-o", "f-WXY", "b-Wo"])
def test_an_impossible_code_is_refused(code):
    with pytest.raises(ValueError, match=r"position|card"):
        Position.parse(code)
