"""Check the blackjack coach's values: `python -m tests.benchmarks.blackjack_values`."""

import argparse
import itertools
import math
import random
import statistics
import sys
from collections import Counter
from dataclasses import replace

from core.blackjack import Blackjack, Move, odds
from core.blackjack.counts import FULL_DECK, POINTS, count
from core.blackjack.solver import EDGE, hand_values, unseen_cards
from core.cards import CARDS, Deck

WAGER = 100
TOLERANCE = 0.01


def deck_of(*points, rng=None):
    """A deck that starts with cards worth `points`. With `rng`, the rest is shuffled."""
    rest = rng.sample(CARDS, len(CARDS)) if rng else list(CARDS)
    top = [rest.pop([card.points for card in rest].index(each)) for each in points]
    if rng:
        rng.shuffle(rest)  # Taking the first card of a value has pushed its fellows back.
    return Deck((*top, *rest))


def ways(*points):
    """In how many ways a deck can start with cards worth `points`."""
    return math.prod(math.perm(FULL_DECK[each - 1], n) for each, n in Counter(points).items())


def summed_gain():
    """The coach's gain on a wager of 1, over every deal."""
    total = 0
    for deal in itertools.product(POINTS, repeat=4):
        game = Blackjack.deal(deck_of(*deal), WAGER)
        gain = game.payout() / WAGER - 1 if game.is_over else max(odds(game.view()).gains.values())
        total += ways(*deal) * gain
    return total / math.perm(52, 4)


def coach_plays(game):
    """The gain on a wager of 1 when the coach finishes `game`."""
    while not game.is_over:
        game = game.play(odds(game.view()).best)
    return (game.payout() - game.staked) / WAGER


def mean_and_error(gains):
    return statistics.fmean(gains), statistics.stdev(gains) / math.sqrt(len(gains))


def played_gain(rounds):
    """The coach's mean gain through the engine, and its standard error."""
    rng = random.Random(21)
    decks = (Deck(rng.sample(CARDS, len(CARDS))) for _ in range(rounds))
    return mean_and_error([coach_plays(Blackjack.deal(deck, WAGER)) for deck in decks])


def _split_once(deck, funds):
    """Plays the first hand, and gives each hand its exact value as its turn comes."""
    game = Blackjack.deal(deck, WAGER).play(Move.SPLIT, funds)
    start, gain = game.view(), 0
    for turn, hand in enumerate(game.hands):
        if hand.is_done:
            seen = replace(start, face_up=start.face_up[:1])
            gain += hand_values(deck[3].points, count(hand.cards), unseen_cards(seen)).stand
            continue
        gain += max(odds(game.view(), funds + WAGER - game.staked).gains.values())
        while turn == 0 and not game.hands[0].is_done:
            game = game.play(odds(game.view(), funds + WAGER - game.staked).best)
    return gain


def split_check(pair, up, rounds, doubles=2):
    """A split's estimate, the gain simulated in about `rounds` rounds, and its standard error.

    Each two second cards get their share of the rounds, which takes most of the luck out.
    """
    rng, funds = random.Random(f"{pair} {up}"), WAGER * (1 + doubles)
    holes = [hole for hole in POINTS if {hole, up} != {1, 10}]
    seconds = {
        cards: [ways(pair, hole, pair, up, *cards) for hole in holes]
        for cards in itertools.product(POINTS, repeat=2)
    }
    total = sum(map(sum, seconds.values()))
    mean = variance = 0
    for cards, weights in seconds.items():
        if share := sum(weights) / total:
            dealt = rng.choices(holes, weights, k=max(2, round(share * rounds)))
            decks = (deck_of(pair, hole, pair, up, *cards, rng=rng) for hole in dealt)
            gain, error = mean_and_error([_split_once(deck, funds) for deck in decks])
            mean += share * gain
            variance += (share * error) ** 2
    view = Blackjack.deal(deck_of(pair, 5 if pair != 5 else 6, pair, up), WAGER).view()
    return odds(view, funds).gains[Move.SPLIT], mean, math.sqrt(variance)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400_000, help="whole rounds to play")
    parser.add_argument("--splits", type=int, default=300, help="rounds for each split")
    parser.add_argument("--doubles", type=int, default=2, choices=range(3), help="funds left")
    options = parser.parse_args()

    misses = []
    for pair, up in itertools.product(POINTS, POINTS):
        estimate, gain, error = split_check(pair, up, options.splits, options.doubles)
        misses.append(abs(gain - estimate))
        print(
            f"{pair:2} {pair:2} against {up:2}: estimate {estimate:+.4f}, "
            f"simulated {gain:+.4f} ± {error:.4f}, difference {gain - estimate:+.4f}",
            flush=True,
        )
    print(f"Splits differ by {statistics.fmean(misses):.4f} on average, {max(misses):.4f} at most")
    print(f"Summed over all deals: {summed_gain():+.6f}", flush=True)
    gain, error = played_gain(options.rounds)
    print(f"Played for {options.rounds:,} rounds: {gain:+.4f} ± {error:.4f}")
    sys.exit(max(misses) > TOLERANCE or abs(gain - EDGE) > 3 * error)


if __name__ == "__main__":
    main()
