import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from core.cards import CARDS, Deck, Hand
from core.twentyone import Game21, Move, odds
from core.twentyone.game import dealer_hits
from core.twentyone.review import review
from core.twentyone.solver import EDGE
from core.twentyone.text import reason_text

BY_POINTS = {points: [card for card in CARDS if card.points == points] for points in range(1, 11)}

TABLE = [
    ("KH", "10S 6D", "10.811 8.108 81.081", "18.919 6.757 74.324", Move.HIT),
    ("6C", "10S 2D", "0 0 100", "48.592 8.338 43.069", Move.HIT),
    ("KS QD", "9H 3C", "100 0 0", "70.213 0 29.787", Move.HOLD),
    ("AS", "AH 7D", "34.146 7.317 58.537", "31.132 10.754 58.114", Move.HOLD),
    ("2C 3D AS", "8H 8D", "50 0 50", "24.146 2.795 73.059", Move.HOLD),
    ("9D", "AC AD 5S", "24.242 12.121 63.636", "40.071 11.633 48.295", Move.HIT),
    ("4H", "10D 5C", "0 100 0", "43.750 0 56.250", Move.HIT),
]


@cache
def odds_by_points(face_up, hand):
    spare = {points: iter(cards) for points, cards in BY_POINTS.items()}
    return odds(*(Hand(next(spare[points]) for points in part) for part in (face_up, hand)))


def shown(face_up, hand):
    """What matters of a position: the order of the dealer's cards counts only for its last."""
    return (*sorted(face_up[:-1]), face_up[-1]), tuple(sorted(hand))


def every_deal():
    """The chance of each position that a player can be dealt."""
    chances = Counter()

    def draw(cards, chance):
        dealer = cards[2:]
        if len(dealer) >= 2 and not dealer_hits(Hand(BY_POINTS[points][0] for points in dealer)):
            chances[shown(dealer[1:], cards[:2])] += chance
            return
        for points, of_this_worth in BY_POINTS.items():
            left = len(of_this_worth) - cards.count(points)
            # The player's two cards in one order only, counted twice.
            ways = 1 if len(cards) != 1 or points == cards[0] else 2 * (points > cards[0])
            if left and ways:
                draw((*cards, points), chance * ways * left / (52 - len(cards)))

    draw((), 1.0)
    return chances


@pytest.mark.parametrize(("face_up", "hand", "hold", "hit", "best"), TABLE)
def test_known_odds(face_up, hand, hold, hit, best):
    found = odds(Hand.parse(face_up), Hand.parse(hand))
    for chances, percents in ((found.hold, hold), (found.hit, hit)):
        assert sum(chances) == 1
        assert [round(100 * share, 3) for share in chances] == list(map(Fraction, percents.split()))
    assert found.best is best
    assert reason_text(found).count(".") == 1


def test_equally_good_moves_are_both_best_and_the_advice_is_to_hold():
    found = odds(Hand.parse("KS QD"), Hand.parse("2H 3C"))  # The dealer has bust; no card can.
    assert (found.cost(Move.HIT), found.cost(Move.HOLD), found.best) == (0, 0, Move.HOLD)


@pytest.mark.parametrize(
    ("face_up", "hand"),
    [("KS", "KS 2D"), ("KS", "KH QH 2H"), ("2S", "KH QH"), ("KS QS JS", "2H 3H")],
)
def test_impossible_positions_are_rejected(face_up, hand):
    with pytest.raises(ValueError, match=r"twice|No hole card"):
        odds(Hand.parse(face_up), Hand.parse(hand))


@pytest.mark.slow
def test_perfect_play_summed_over_all_deals():
    win = tie = lose = holding = 0
    for position, chance in every_deal().items():
        found = odds_by_points(*position)
        best = found.of(found.best)
        win, tie, lose = win + chance * best.win, tie + chance * best.tie, lose + chance * best.lose
        holding += chance * found.hold.gain()
    assert [round(100 * share, 4) for share in (win, tie, lose)] == [49.7298, 8.9189, 41.3513]
    assert round(1.5 * win - lose, 6) == float(EDGE) == 0.332435
    assert round(holding, 6) == -0.126287


@pytest.mark.slow
def test_a_simulation_through_the_engine_agrees():
    seeded, rounds, gained = random.Random(4), 20_000, 0
    for _ in range(rounds):
        game = Game21.deal(Deck(seeded.sample(CARDS, 52)), 100)
        while not game.is_over:
            seen = game.view().face_up, game.players[0].hand
            position = shown(*([card.points for card in cards] for cards in seen))
            game = game.play(odds_by_points(*position).best)
        gained += game.payout() - 100
    standard_error = 1.2 / rounds**0.5
    assert gained / 100 / rounds == pytest.approx(0.332435, abs=3 * standard_error)


def test_a_review_prices_the_mistake_and_adds_up():
    game = Game21.deal(Deck.stacked(Deck.parse("10S 9S 6D KH")), 10_000).hold()
    found = review(game.view(), [Move.HOLD])
    # Hit is worth 1.5 × 18.919% − 74.324%, and hold 1.5 × 10.811% − 81.081%.
    assert (found.expected, found.mistakes, found.result) == (3_324, 1_892, -10_000)
    assert found.expected + found.luck - found.mistakes == found.result
