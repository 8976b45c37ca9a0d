"""How many Solitaire mistakes get a reason: `python -m tests.benchmarks.coach_reasons`."""

import argparse
import random
import time
from collections import Counter

from core.solitaire import advise, review
from core.solitaire.coach import drills as solitaire_drills
from core.solitaire.coach.reviewing import judge_move
from core.solitaire.habits import habit_missed, lesson
from core.solitaire.reasons import Fault
from core.twentyone import drills as twentyone_drills
from tests.benchmarks.coach_strength import greedy, play, random_player, seeded_decks
from tests.core.test_solitaire_reasons import check, habits_kept


def near_coach(seed):
    """Plays the best slot, but one time in three any of the next four."""
    rng = random.Random(seed)

    def player(board, card):
        slots = list(advise(board, card).expected)
        return rng.choice(slots[1:5] or slots) if rng.random() < 1 / 3 else slots[0]

    return player


def timed(times, function, *args):
    start = time.perf_counter()
    result = function(*args)
    times.append(time.perf_counter() - start)
    return result


def check_mistake(verdict):
    """Hold its reason and its habit to the tests' own account of the board."""
    board, card = verdict.position.board, verdict.position.card
    if verdict.reason:
        assert verdict.reason.merit and verdict.reason.fault
        check(verdict.reason, board, card, verdict.best, verdict.slot)
    if habit := habit_missed(board, card, verdict.slot, verdict.best):
        assert habits_kept(board, card, verdict.best)[habit]
        assert not habits_kept(board, card, verdict.slot)[habit]


def print_share(name, reasons):
    given = [reason for reason in reasons if reason]
    bare = sum(reason.fault.kind is Fault.SPENDS_DISCARD for reason in given)
    total = len(reasons) or 1
    print(
        f"{name:<11}{len(given):>6,} of {len(reasons):>6,}  {len(given) / total:.1%}"
        f"  ({bare / total:.1%} fault only a wasted discard)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=100, help="games for each player, and drills")
    parser.add_argument("--seed", default="reasons", help="names the series of decks")
    options = parser.parse_args()
    if options.decks < 1:
        parser.error("--decks must be 1 or more")
    decks = seeded_decks(options.seed, options.decks)
    advise({}, decks[0][0])  # Loads the coach before anything is timed.
    players = {
        "Random": random_player(options.seed),
        "Greedy": greedy,
        "Near coach": near_coach(options.seed),
    }

    print("Mistakes of a point or more that get a reason")
    steps, everyone, checked = [], [], 0
    for name, player in players.items():
        games = [play(deck, player) for deck in decks]
        verdicts = [
            timed(steps, judge_move, game, number + 1)
            for game in games
            for number in range(len(game.moves))
        ]
        reasons = [verdict.reason for verdict in verdicts if verdict.cost >= 1]
        print_share(name, reasons)
        everyone += reasons
        for verdict in verdicts:
            if verdict.is_mistake:
                check_mistake(verdict)
                checked += 1
        lessons = filter(None, (lesson(review(game).decisions) for game in games))
        habits = Counter(habit for habit, _ in lessons)
        named = ", ".join(f"{habit} {count}" for habit, count in habits.most_common())
        print(f"  {habits.total()} reviews open on a habit: {named}")
    print_share("All", everyone)
    kinds = Counter(r.kind for each in everyone if each for r in (each.merit, each.fault))
    print(", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common()))
    print(f"Checked the reasons and habits of {checked:,} mistakes")

    print(f"Judging one move: worst {max(steps) * 1000:.0f} ms (target 250) of {len(steps):,}")
    for name, drills in ("21", twentyone_drills), ("Solitaire", solitaire_drills):
        times = []
        for number in range(options.decks):
            timed(times, drills.drill, f"{options.seed}:{number}")
        print(f"Making a {name} drill: worst {max(times) * 1000:.0f} ms (target 250)")


if __name__ == "__main__":
    main()
