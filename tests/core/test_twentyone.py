import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards import CARDS, Deck
from core.errors import Refusal
from core.twentyone import Game21, Move, Outcome

decks = st.permutations(CARDS).map(Deck)


def deal(cards, *wagers):
    return Game21.deal(Deck.stacked(Deck.parse(cards)), *(wagers or [500]))


@pytest.mark.parametrize(
    ("cards", "dealer", "tally"),
    [
        ("2C 9S 3C 4D 7C", "9S 4D 7C", 20),
        ("2C 9S 3C 6D", "9S 6D", 15),
        ("2C 9S 3C 5D KC", "9S 5D KC", 24),
        ("2C AS 3C AD", "AS AD", 12),
        ("2C AS 3C 2D KC", "AS 2D KC", 13),
    ],
)
def test_the_dealer_plays_first_and_counts_aces_as_11(cards, dealer, tally):
    game = deal(cards)
    assert (str(game.players[0].hand), str(game.dealer), game.dealer.tally) == (
        "2C 3C",
        dealer,
        tally,
    )


@pytest.mark.parametrize(
    ("cards", "moves", "outcome", "payout"),
    [
        ("KH 9S QD 8C", ["hold"], Outcome.WIN, 1_250),
        ("AH 9S KD 8C", ["hold"], Outcome.WIN, 1_250),
        ("KH 9S 7D 8C", ["hold"], Outcome.TIE, 500),
        ("KH 9S 6D 8C", ["hold"], Outcome.LOSE, 0),
        ("2H 9S 2D 5C KC", ["hold"], Outcome.WIN, 1_250),
        ("KH 9S QD 5C KC 2D", ["hit"], Outcome.LOSE, 0),
    ],
)
def test_outcomes(cards, moves, outcome, payout):
    game = deal(cards)
    for move in moves:
        game = game.play(move)
    assert (game.outcome(), game.payout()) == (outcome, payout)


def test_a_win_rounds_down_to_a_cent():
    assert [Outcome.WIN.payout(cents) for cents in (1, 2, 3)] == [2, 5, 7]


def test_21_does_not_end_the_round_and_nothing_follows_a_hold():
    game = deal("AH 9S KD 8C QC")
    assert not game.is_over
    assert not game.hit().is_over
    with pytest.raises(Refusal):
        game.hold().hit()


def test_a_table_deals_to_each_seat_and_then_the_dealer_twice():
    game = deal("2C 3C KC 4C 5C QC 6C 7C", 100, 200).hit(1).hit(0)
    assert [str(player.hand) for player in game.players] == ["2C 4C 7C", "3C 5C 6C"]
    assert str(game.dealer) == "KC QC"
    assert not game.hold(0).is_over
    assert game.hold(0).hold(1).is_over


@given(decks, st.integers(1, 7), st.randoms(use_true_random=False))
def test_any_round_keeps_its_cards_and_hides_the_hole_card_until_the_end(deck, seats, random):
    game = Game21.deal(deck, *[101] * seats)
    while not game.is_over:
        view = game.view()
        assert (view.hole, view.dealer, view.outcome()) == (None, None, None)
        assert game.dealer[0] not in view.face_up
        seat = random.choice([at for at in range(seats) if not game.players[at].is_done])
        game = game.play(random.choice([Move.HIT, Move.HIT, Move.HOLD]), seat)
    cards = [*game.deck, *game.dealer, *(card for player in game.players for card in player.hand)]
    assert sorted(map(str, cards)) == sorted(map(str, CARDS))
    assert game.view().dealer == game.dealer
    assert all(game.payout(seat) in (0, 101, 252) for seat in range(seats))
