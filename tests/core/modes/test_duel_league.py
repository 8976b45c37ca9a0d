"""A league of players of known strength, played through the real use cases."""

import asyncio
from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest

from core.cards import Hand
from core.days import DAY
from core.modes import duel, solitaire
from core.solitaire.scoring import LINES
from tests.duels import accepted, board_of
from tests.faults.scenes import assert_sound
from tests.support import GUILD, player, rows

CARE = [1.0, 0.75, 0.4, 0.0]  # the share of each player's moves that are not made at random
DAYS = 10


def worth(board):
    """A rule of thumb, as the coach would be too slow here."""
    total = 0
    for line in LINES:
        hand = Hand(board[slot] for slot in line if slot in board)
        left = len(line) - len(hand)
        if hand.tally == 21 and (not left or len(line) > 2):
            total += 8 - left
        elif not hand.is_bust:
            total += 4 - abs(21 - 5 * left - hand.tally) / (1 + left) if left else hand.tally - 15
    return total


async def play(app, state, who, care, random):
    shown = await board_of(app, state, who)
    while not shown.is_over:
        board, card = shown.view.board, shown.view.card
        free = [slot for slot in range(1, 21) if slot not in board]
        best = max(free, key=lambda slot, b=board, c=card: worth({**b, slot: c}))
        slot = best if random.random() < care else random.choice(free)
        shown = await solitaire.place(app, who, shown.game_id, shown.ply, slot)


@pytest.mark.slow
async def test_the_ratings_put_a_league_in_order_of_strength(app, clock):
    random, people = Random(21), {player(at): care for at, care in enumerate(CARE)}
    with patch("secrets.token_bytes", Random(1).randbytes):
        for _ in range(DAYS):
            states = [await accepted(app, *pair) for pair in combinations(people, 2)]
            await asyncio.gather(
                *(
                    play(app, state, who, care, Random(random.random()))
                    for state in states
                    for who, care in people.items()
                    if state.player(who.id)
                )
            )
            for state in states:
                await duel.catch_up(app, state.id)
            clock.advance(DAY)
    query = "SELECT user_id, value FROM standings WHERE board = 'rating' AND scope = :scope"
    ranked = sorted(await rows(app, query, scope=GUILD), key=lambda row: -row.value)
    print([row.value for row in ranked])
    assert [row.user_id for row in ranked] == [who.id for who in people]
    await assert_sound(app)
