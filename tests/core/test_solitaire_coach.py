import pickle
import random
import statistics
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from core.cards import CARDS, Card, Deck
from core.shuffle import shuffle
from core.solitaire import BlackjackSolitaire, advise, best_slot, coach_score, review, score
from core.solitaire.coach import train
from core.solitaire.coach.network import WEIGHTS_FILE, Network
from core.solitaire.coach.positions import Positions

KING = Card.parse("KH")
BY_VALUE = {card.points: card for card in CARDS}


def deck(seed):
    return shuffle(f"coach test {seed}".encode())


def coached(seed, moves=20):
    game = BlackjackSolitaire(deck(seed))
    while not game.is_over and len(game.moves) < moves:
        game = game.place(best_slot(game.board, game.card))
    return game


def careless(seed):
    rng, game = random.Random(seed), BlackjackSolitaire(deck(seed))
    while not game.is_over:
        game = game.place(rng.choice([slot for slot in range(1, 21) if slot not in game.board]))
    return game


def ending(seed, gaps, discards):
    """A well-played board with some cards taken off again, so that its lines are still alive."""
    rng = random.Random(f"{seed} {gaps} {discards}")
    full = coached_board(seed)
    board = {slot: full[slot] for slot in rng.sample(range(1, 17), 16 - gaps)}
    rest = [card for card in CARDS if card not in board.values()]
    rng.shuffle(rest)
    board |= {slot: rest.pop() for slot in rng.sample(range(17, 21), 4 - discards)}
    return board, rest.pop()


@cache
def coached_board(seed):
    return coached(seed).board


def brute_force(board, card):
    """Plain expectimax over the real scoring, sharing nothing with the coach."""
    unseen = Counter(other.points for other in CARDS if other not in board.values())

    @cache
    def final(cells):
        return score({slot: BY_VALUE[value] for slot, value in enumerate(cells, 1)})

    def after(cells, thrown, value, slot):
        if slot > 16:
            return waiting(cells, tuple(sorted((*thrown, value))))
        return waiting((*cells[: slot - 1], value, *cells[slot:]), thrown)

    @cache
    def waiting(cells, thrown):
        if all(cells):
            return final(cells)
        left = unseen - Counter(cells[slot - 1] for slot in empty if slot <= 16) - Counter(thrown)
        slots = [slot for slot, value in enumerate(cells, 1) if not value]
        slots += [17] * (len(thrown) < sum(slot > 16 for slot in empty))
        best = {value: max(after(cells, thrown, value, slot) for slot in slots) for value in left}
        return sum(best[value] * count for value, count in left.items()) / left.total()

    empty = [slot for slot in range(1, 21) if slot not in board]
    start = tuple(board[slot].points if slot in board else 0 for slot in range(1, 17))
    return {slot: after(start, (), card.points, slot) for slot in empty}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("gaps", "discards"), [(1, 0), (1, 4), (2, 0), (2, 1), (2, 3), (3, 0), (3, 2), (4, 0)]
)
def test_endgame_matches_brute_force(seed, gaps, discards):
    board, card = ending(seed, gaps, discards)
    truth, advice = brute_force(board, card), advise(board, card)
    assert advice.exact
    assert advice.expected == pytest.approx(truth, abs=1e-9)
    assert truth[best_slot(board, card)] == pytest.approx(max(truth.values()), abs=1e-9)


def test_endgame_knows_that_the_aces_are_gone():
    cards = Deck.parse("KH 2C 3C 4C KS 2D 3D 4D 5D 5C 6C 7C 8C 9C AC AD AH AS")
    slots = [1, 2, 3, 4, 5, 7, 8, 9, 11, 12, 13, 14, 15, 17, 18, 19, 20, 16]
    board, card = dict(zip(slots, cards, strict=True)), Card.parse("QS")
    assert advise(board, card).expected == pytest.approx(brute_force(board, card), abs=1e-9)


def test_the_network_agrees_with_exact_search_in_real_play():
    network, errors = Network.load(), []
    for seed in range(4):
        placed = list(coached_board(seed).items())
        for count in range(12, len(placed) - 1):
            board, card = dict(placed[:count]), placed[count][1]
            advice = advise(board, card)
            if advice.exact:
                guess = network.outcomes(Positions.of(board))[0, card.points - 1].tolist()
                errors += [abs(guess[min(s, 17) - 1] - v) for s, v in advice.expected.items()]
    assert statistics.mean(errors) < 0.2


def test_advice_ranks_every_empty_slot():
    game, replay = careless(0), BlackjackSolitaire(deck(0))
    for slot in game.moves:
        advice = advise(replay.board, replay.card)
        values = list(advice.expected.values())
        assert set(advice.expected) == set(range(1, 21)) - set(replay.board)
        assert values == sorted(values, reverse=True)
        assert all(type(value) is float and 0 <= value <= 67 for value in values)
        assert best_slot(replay.board, replay.card) == next(iter(advice.expected))
        replay = replay.place(slot)


def test_mirror_image_slots_tie():
    advice = advise({}, KING)
    assert not advice.exact
    for alike in (1, 5, 6, 10), (2, 3, 4, 7, 8, 9), range(11, 17), range(17, 21):
        assert len({advice.expected[slot] for slot in alike}) == 1


def test_an_ace_goes_under_a_king():
    assert best_slot({1: KING}, Card.parse("AS")) == 6


def test_advice_ignores_the_order_of_the_board():
    game = coached(3, moves=7)
    assert advise(dict(reversed(game.board.items())), game.card) == advise(game.board, game.card)


@pytest.mark.parametrize(
    ("board", "card", "message"),
    [
        ({0: CARDS[0]}, KING, "no slot 0"),
        ({21: CARDS[0]}, KING, "no slot 21"),
        ({"3": CARDS[0]}, KING, "no slot '3'"),
        ({1: KING}, KING, "KH appears twice"),
        ({1: KING, 17: KING}, CARDS[0], "KH appears twice"),
        ({1: "AS"}, KING, "not a Card"),
        ({}, None, "not a Card"),
        (dict(zip(range(1, 17), CARDS, strict=False)), KING, "board is full"),
    ],
)
def test_impossible_positions_are_refused(board, card, message):
    with pytest.raises(ValueError, match=message):
        best_slot(board, card)


def test_a_short_deck_is_refused():
    with pytest.raises(ValueError, match="ran out"):
        coach_score(Deck(CARDS[:3]))


def test_review_adds_up():
    game = careless(1)
    result = review(game)
    assert result.expected + result.luck - result.mistakes == game.score
    assert result.score == result.standing == game.score
    assert result.mistakes == sum(move.cost for move in result.decisions) > 10
    assert result.coach_score == score(coached_board(1))
    assert [(move.number, move.card, move.slot) for move in result.decisions] == [
        (i + 1, game.deck[i], slot) for i, slot in enumerate(game.moves)
    ]
    assert all(move.cost >= 0 for move in result.decisions)
    assert all((move.cost == 0) == (move.best == move.slot) for move in result.decisions)
    assert result.decisions[-1].exact
    assert not result.decisions[0].exact
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_coach_and_its_mirror_image_make_no_mistakes():
    game = coached(2)
    flip = {17: 20, 18: 19, 19: 18, 20: 17, 1: 5, 5: 1, 6: 10, 10: 6, 11: 14, 12: 15, 13: 16}
    flip |= {14: 11, 15: 12, 16: 13}
    result = review(BlackjackSolitaire.replay(game.deck, (flip.get(s, s) for s in game.moves)))
    assert result.mistakes == 0
    assert result.score == result.coach_score
    assert all(move.best == move.slot for move in result.decisions)


@pytest.mark.parametrize("moves", [(), (17, 12, 3)])
def test_review_of_a_game_given_up(moves):
    game = BlackjackSolitaire.replay(deck(4), moves)
    result = review(game)
    assert result.score is None
    assert len(result.decisions) == len(moves)
    assert result.expected + result.luck - result.mistakes == result.standing
    assert result.standing == pytest.approx(max(advise(game.board, game.card).expected.values()))


def test_threads_get_the_same_picklable_advice():
    game = careless(5)
    positions = [(dict(list(game.board.items())[:n]), game.deck[n]) for n in range(16)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda position: advise(*position), positions))
    assert pickle.loads(pickle.dumps(together)) == [advise(*position) for position in positions]


def test_strength_on_a_small_sample():
    # The standard error is about 2 here. The benchmark has the real figure.
    assert statistics.mean(coach_score(deck(seed)) for seed in range(100, 115)) > 38


def test_the_weights_are_small_plain_arrays():
    assert WEIGHTS_FILE.stat().st_size < 5_000_000
    with np.load(WEIGHTS_FILE, allow_pickle=False) as file:
        assert all(np.isfinite(array).all() for array in file.values())


def test_training_is_fixed_by_its_seed(tmp_path):
    def trained(seed):
        path = tmp_path / "weights.npz"
        train.main(["--seed", seed, "--rounds", "2", "--output", str(path)])
        return Network.load(path).outcomes(Positions.start(1)).tobytes()

    assert trained("1") == trained("1") != trained("2")


def test_importing_the_package_does_not_load_numpy():
    code = "import sys, core.solitaire; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
