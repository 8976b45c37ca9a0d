import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from core.blackjack import Blackjack, BlackjackView, Move, PlayerHand, odds, reasons, review, text
from core.blackjack.drills import CLEAR_BY, Habit, drill
from core.blackjack.game import is_blackjack
from core.blackjack.reviews import decision
from core.blackjack.solver import EDGE
from core.cards import CARDS, Deck, Hand
from core.twentyone.game import HandOver
from tests.benchmarks import blackjack_values as values


def position(up, *hands):
    held = tuple(PlayerHand(100, Hand.parse(cards)) for cards in hands)
    return BlackjackView(None, Hand.parse(up), held, 100)


def random_rounds(count):
    """Rounds played at random: each position with its funds and its move, and the end."""
    rng = random.Random(3)
    for _ in range(count):
        game, steps = Blackjack.deal(Deck(rng.sample(CARDS, 52)), 100), []
        while not game.is_over:
            funds = rng.choice([0, 100, 200, None])
            moves = game.view().moves(funds)
            move = Move.SPLIT if Move.SPLIT in moves else rng.choice(moves)
            steps.append((game.view(), funds, move))
            game = game.play(move, funds)
        yield steps, game.view()


@pytest.mark.parametrize(
    ("up", "hand", "gains"),
    [
        ("AC", "AS 2S", [-0.661732, -0.067808, -0.593281]),
        ("AC", "6S 5S", [-0.634013, 0.172946, 0.240259]),
        ("KC", "10S 6S", [-0.542952, -0.506929, -1.013858]),
        ("4C", "10S 2S", [-0.211839, -0.193955, -0.387911]),
        ("4C", "7S 5S", [-0.154588, -0.191775, -0.383549]),
        ("6C", "AS 8S", [0.482354, 0.241313, 0.482626]),
        ("KC", "4S 5S 7S", [-0.532973, -0.579651]),
    ],
)
def test_known_values(up, hand, gains):
    assert [round(gain, 6) for gain in odds(position(up, hand)).gains.values()] == gains


@pytest.mark.slow
def test_all_deals_sum_to_the_published_range():
    gain = values.summed_gain()
    assert 0.0010 <= gain <= 0.0016
    assert round(gain, 6) == EDGE


@pytest.mark.slow
def test_a_run_through_the_engine_agrees_with_the_sum():
    gain, error = values.played_gain(10_000)
    assert abs(gain - EDGE) < 3 * error


@pytest.mark.parametrize(
    ("pair", "up", "doubles"), [(1, 10, 2), (8, 1, 2), (9, 6, 2), (7, 6, 1), (7, 6, 0)]
)
def test_a_split_is_estimated_closely(pair, up, doubles):
    estimate, gain, error = values.split_check(pair, up, 100, doubles)
    assert abs(gain - estimate) + 2 * error < values.TOLERANCE


def stood(view, cards):
    """Standing's chances of a win, a loss and a dealer's bust, by dealing out every dealer."""
    seen = {*view.face_up, *cards, *(card for hand in view.hands for card in hand.cards)}
    alike = {card.points: card for card in CARDS}
    ends = Counter()

    def deal(dealer, unseen, chance):
        if dealer.tally < 17:
            for points, left in unseen.items():
                rest = unseen - Counter([points])
                deal(dealer.add(alike[points]), rest, chance * left / unseen.total())
        elif not is_blackjack(dealer):
            ends[0 if dealer.is_bust else dealer.tally] += chance

    deal(view.face_up, Counter(card.points for card in CARDS if card not in seen), 1)
    win = sum(chance for total, chance in ends.items() if total < cards.tally)
    lose = sum(chance for total, chance in ends.items() if total > cards.tally)
    return win / ends.total(), lose / ends.total(), ends[0] / ends.total()


@pytest.mark.parametrize("up", ["AC", "6C", "KC"])
def test_after_a_split_the_other_hand_counts_as_seen(up):
    view = position(up, "9S 5S KS", "9H 10H")
    win, lose, _ = stood(view, view.cards)
    assert odds(view).gains[Move.STAND] == pytest.approx(win - lose)


def test_the_chances_in_a_reason_match_a_plain_count():
    view = position("6C", "KS 5S")
    assert reasons.reason(view).dealer_bust == pytest.approx(stood(view, view.cards)[2])
    view = position("9C", "KS QS")
    why = reasons.reason(view)
    assert (why.win, why.lose) == pytest.approx(stood(view, view.cards)[:2])


def test_the_best_move_is_one_that_the_player_can_afford():
    eleven, pair = position("6C", "6S 5S"), position("6C", "8S 8H")
    assert [odds(eleven, funds).best for funds in (99, 100)] == [Move.HIT, Move.DOUBLE]
    assert [odds(pair, funds).best for funds in (99, 100)] == [Move.STAND, Move.SPLIT]
    none, one, two, more = (odds(pair, funds).gains[Move.SPLIT] for funds in (199, 200, 300, 900))
    assert none < one < two == more


def test_impossible_positions_have_no_odds():
    with pytest.raises(ValueError, match="twice"):
        odds(position("6C", "6C 5S"))
    with pytest.raises(HandOver):
        odds(replace(position("6C", "KS 5S"), hole=CARDS[0]))


def bust_chance(view):
    seen = {*view.face_up, *(card for hand in view.hands for card in hand.cards)}
    unseen = [card for card in CARDS if card not in seen]
    holes = {card for card in unseen if not is_blackjack(view.face_up.add(card))}
    busts = sum(len(holes) - (card in holes) for card in unseen if view.cards.add(card).is_bust)
    return pytest.approx(busts / len(holes) / (len(unseen) - 1))


def is_true(why, view, advice):
    best, gains, is_stiff = advice.best, advice.gains, view.cards.tally < 17
    stand = pytest.approx(gains[Move.STAND])
    match why:
        case reasons.CannotBust():
            return best is Move.HIT and bust_chance(view) == 0
        case reasons.StandingLoses(lose, bust):
            fits = 2 * lose - 1 <= -gains[Move.STAND] + 1e-9 <= lose
            return best is Move.HIT and lose > 0.5 and fits and bust == bust_chance(view)
        case reasons.AlreadyAhead(win, lose):
            return best is Move.STAND and win > lose and win - lose == stand
        case reasons.DealerMayBust(dealer_bust, bust):
            fits = is_stiff and 2 * dealer_bust - 1 == stand
            return best is Move.STAND and fits and bust == bust_chance(view)
        case reasons.LikelyBust(bust):
            return best is Move.STAND and bust >= 0.5 and bust == bust_chance(view)
        case reasons.OneCardWins(win, lose):
            fits = 2 * (win - lose) == pytest.approx(gains[Move.DOUBLE])
            return best is Move.DOUBLE and win > lose and fits
        case reasons.BetterApart(apart, together):
            return best is Move.SPLIT and [together, apart] == sorted(gains.values())[-2:]
    return False


def is_true_objection(why, advice):
    best, gains = advice.best, advice.gains
    match why:
        case reasons.OneCardLoses(win, lose):
            fits = 2 * (win - lose) == pytest.approx(gains[Move.DOUBLE])
            return best is Move.HIT and lose > win and fits
        case reasons.MayNeedMore():
            return best is Move.HIT and gains[Move.HIT] > gains[Move.DOUBLE] >= 0
        case reasons.BetterAsItIs(win, lose, double_win, double_lose):
            fits = 2 * (double_win - double_lose) == pytest.approx(gains[Move.DOUBLE])
            return best is Move.STAND and win - lose == pytest.approx(gains[best]) and fits
        case reasons.BetterTogether(together):
            return together == gains[best] > gains[Move.SPLIT]
    return False


# The reasons that tell the best move from the one that was made.
CONTRASTS = {
    ("hit", "stand"): (reasons.CannotBust, reasons.StandingLoses),
    ("stand", "hit"): (reasons.AlreadyAhead, reasons.DealerMayBust, reasons.LikelyBust),
    ("hit", "double"): (reasons.OneCardLoses, reasons.MayNeedMore),
    ("stand", "double"): (reasons.BetterAsItIs,),
    **{("double", made): (reasons.OneCardWins,) for made in ("hit", "stand")},
    **{("split", made): (reasons.BetterApart,) for made in ("hit", "stand", "double")},
    **{(best, "split"): (reasons.BetterTogether,) for best in ("hit", "stand", "double")},
}


@pytest.mark.slow
def test_a_reason_compares_the_move_made_with_the_best():
    seen = set()
    for steps, _ in random_rounds(1_000):
        for view, funds, _ in steps:
            for move in view.moves(funds):
                made = decision(view, move, funds)
                pair, why = (made.odds.best, move), made.reason
                if made.was_best or (why is None and set(pair) == {"hit", "stand"}):
                    continue
                assert type(why) in CONTRASTS[pair], made
                assert is_true(why, view, made.odds) or is_true_objection(why, made.odds), made
                seen.add((pair, type(why)))
    assert seen == {(pair, kind) for pair, kinds in CONTRASTS.items() for kind in kinds}


@pytest.mark.slow
def test_reviews_add_up_and_every_reason_is_true():
    kinds = Counter()
    for steps, end in random_rounds(1_600):
        found = review(end, [move for *_, move in steps], [funds for _, funds, _ in steps])
        assert [(each.view, each.funds, each.move) for each in found.decisions] == steps
        assert found.expected + found.luck - found.mistakes == end.payout() - end.staked
        for each in found.decisions:
            assert set(each.odds.gains) == set(each.view.moves(each.funds))
            assert each.cost >= 0
            why = reasons.reason(each.view, each.funds)
            kinds[type(why)] += 1
            if why:
                assert is_true(why, each.view, each.odds), each
                assert text.reason_text(why).endswith(".")
    assert kinds.total() > 2_000
    assert set(reasons.Reason.__args__) <= set(kinds)
    assert kinds[type(None)] < kinds.total() / 20


def test_a_review_prices_a_mistake_only_if_the_better_move_was_affordable():
    game = Blackjack.deal(Deck.stacked(Hand.parse("6S 9C 5S AC KS")), 10_000)
    end = game.play(Move.HIT).view()
    found = review(end, [Move.HIT])
    assert (found.expected, found.luck, found.mistakes, found.result) == (15, 10_658, 673, 10_000)
    assert pickle.loads(pickle.dumps(found)) == found
    assert review(end, [Move.HIT], [9_999]).decisions[0].was_best
    with pytest.raises(ValueError, match="did not make"):
        review(end, [Move.DOUBLE])
    with pytest.raises(ValueError, match="not over"):
        review(game.view(), [])


def test_a_drill_has_a_clear_answer_that_a_habit_misses():
    drills = [drill(seed) for seed in range(60)]
    for each in drills:
        second, best = sorted(odds(each.view).gains.values())[-2:]
        assert best - second >= CLEAR_BY
        assert each.odds.cost(each.tempting) >= CLEAR_BY
        assert is_true(each.reason, each.view, each.odds)
    assert {each.habit for each in drills} == set(Habit)
    assert len({each.view for each in drills}) == len(drills)
    assert pickle.loads(pickle.dumps(drills[7])) == drill(7)
