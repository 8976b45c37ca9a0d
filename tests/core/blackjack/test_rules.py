import random
from dataclasses import replace

import pytest

from core.blackjack import Blackjack, Move, Outcome
from core.blackjack.game import CannotAfford, CannotDouble, CannotSplit, is_blackjack
from core.cards import CARDS, Deck, Hand
from core.errors import Refusal
from core.twentyone.game import HandOver


def played(cards, moves="", wager=100):
    game = Blackjack.deal(Deck.stacked(Hand.parse(cards)), wager)
    for move in moves.split():
        game = game.play(move)
    return game


@pytest.mark.parametrize(
    ("cards", "moves", "hands", "dealer", "staked", "payout", "outcome"),
    [
        ("AS 5C KS 6C", "", "AS KS", "5C 6C", 100, 250, "win"),
        ("9S AC KS KC", "", "9S KS", "AC KC", 100, 0, "lose"),
        ("AS KC KS AC", "", "AS KS", "KC AC", 100, 100, "tie"),
        ("KS AC 8S 6C", "stand", "KS 8S", "AC 6C", 100, 200, "win"),
        ("KS KC QS 6C 5C", "stand", "KS QS", "KC 6C 5C", 100, 0, "lose"),
        ("KS KC 6S 6C QS", "hit", "KS 6S QS", "KC 6C", 100, 0, "lose"),
        ("KS KC 6S 6C 5S 5C", "hit", "KS 6S 5S", "KC 6C 5C", 100, 100, "tie"),
        ("5S KC 6S 6C 2S QC", "double", "5S 6S 2S", "KC 6C QC", 200, 400, "win"),
        ("KS KC 6S 6C QS", "double", "KS 6S QS", "KC 6C", 200, 0, "lose"),
        ("AS KC AH 9C KS 2H", "split", "AS KS|AH 2H", "KC 9C", 200, 200, "tie"),
        ("KS KC QH 9C AS 9H", "split stand", "KS AS|QH 9H", "KC 9C", 200, 300, "win"),
        ("KS KC QH 9C 8S AH", "split stand", "KS 8S|QH AH", "KC 9C", 200, 200, "tie"),
        (
            "8S KC 8H 9C 3S 2H KS 4H",
            "split double double",
            "8S 3S KS|8H 2H 4H",
            "KC 9C",
            400,
            400,
            "tie",
        ),
        ("8S KC 8H 6C 7S 7H KS KH", "split hit hit", "8S 7S KS|8H 7H KH", "KC 6C", 200, 0, "lose"),
        (
            "8S KC 8H 6C 7S 7H KS QC",
            "split hit stand",
            "8S 7S KS|8H 7H",
            "KC 6C QC",
            200,
            200,
            "tie",
        ),
    ],
)
def test_a_round(cards, moves, hands, dealer, staked, payout, outcome):
    game = played(cards, moves)
    assert "|".join(str(hand.cards) for hand in game.hands) == hands
    assert str(game.view().dealer) == dealer
    assert (game.staked, game.payout(), game.outcome()) == (staked, payout, Outcome(outcome))


def test_a_blackjack_pays_3_to_2_rounded_down():
    assert played("AS 5C KS 6C", wager=5).payout() == 12


@pytest.mark.parametrize(
    ("cards", "moves", "move", "funds", "cause"),
    [
        ("AS 5C KS 6C", "", "stand", None, HandOver),
        ("2S 5C 2H 6C 3S", "hit", "double", None, CannotDouble),
        ("2S 5C 2H 6C 3S", "hit", "split", None, CannotSplit),
        ("2S 5C 3H 6C", "", "split", None, CannotSplit),
        ("2S 5C 2H 6C 2D 2C", "split", "split", None, CannotSplit),
        ("2S 5C 2H 6C", "", "split", 99, CannotAfford),
        ("2S 5C 2H 6C", "", "double", 0, CannotAfford),
    ],
)
def test_a_refused_move(cards, moves, move, funds, cause):
    with pytest.raises(cause):
        played(cards, moves).play(move, funds)


def test_an_open_round_has_no_result():
    game = played("2S 5C 2H 6C")
    assert game.view().outcome() is None
    for result in (game.outcome, game.payout):
        with pytest.raises(ValueError, match="not over"):
            result()


def test_exactly_the_listed_moves_work_and_each_takes_its_extra_stake():
    rng = random.Random(1)
    for _ in range(1_000):
        game = Blackjack.deal(Deck(rng.sample(CARDS, 52)), 100)
        while not game.is_over:
            view, funds, after = game.view(), rng.choice([0, 99, 100, None]), {}
            for move in Move:
                try:
                    after[move] = game.play(move, funds)
                except Refusal:
                    continue
                assert after[move].staked == game.staked + view.extra_stake(move)
            assert tuple(after) == view.moves(funds)
            game = after.get(Move.SPLIT) or rng.choice(list(after.values()))
        held = [card for hand in game.hands for card in hand.cards]
        assert sorted([*held, *game.dealer, *game.deck], key=str) == sorted(CARDS, key=str)


def test_the_hole_card_shows_in_nothing_until_the_round_ends():
    rng = random.Random(2)
    for _ in range(1_000):
        game = Blackjack.deal(Deck(rng.sample(CARDS, 52)), 100)
        twin = replace(game, dealer=Hand((game.deck[-1], game.dealer[1])))
        while not game.is_over and not is_blackjack(twin.dealer):
            assert game.view() == twin.view()
            move = rng.choice(game.view().moves())
            game, twin = game.play(move), twin.play(move)
            assert game.is_over == twin.is_over
