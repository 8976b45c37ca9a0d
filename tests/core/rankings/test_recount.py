"""Boards and profiles agree with a recount from the games and the ledger."""

import asyncio
import random
from collections import defaultdict
from contextlib import suppress
from itertools import accumulate
from types import SimpleNamespace

import pytest

from core.coaching import grading
from core.errors import Refusal
from core.history import profiles
from core.modes import solitaire, solo21
from core.modes.solitaire.mode import replay as replay_solitaire
from core.modes.solo21 import chosen_moves
from core.modes.solo21 import replay as replay_round
from core.players import bank
from core.rankings import leaderboards
from core.twentyone import Move, Outcome
from core.twentyone.review import decisions
from tests.support import GUILD, fill_board, player, rows

PLAYERS = [player(n, GUILD if n % 3 else GUILD + 1) for n in range(60)]


async def play(app, who):
    seeded = random.Random(who.id)
    for _ in range(100 if who in PLAYERS[:20] else 18):  # Only regulars reach the skill board.
        with suppress(Refusal):
            if seeded.random() < 0.03:
                slots = seeded.sample(range(1, 17), 16)
                await fill_board(app, who, await solitaire.deal(app, who), slots)
            shown = await solo21.deal(app, who, seeded.choice(["1", "0.33", "10%", "25%"]))
            while not shown.view.hole:
                move = seeded.choice(list(Move))
                shown = await solo21.play(app, who, shown.game_id, shown.ply, move)
            if shown.funds.is_broke:
                await bank.rebuy(app, who)
    with suppress(Refusal):
        await solo21.deal(app, who, "half")  # Wagers in play count too.


async def recount(app):
    ids = [game_id for (game_id,) in await rows(app, "SELECT id FROM games")]
    games = await app.database.read(lambda tx: tx.games(ids))
    counts = defaultdict(lambda: defaultdict(list))
    for game in games.values():
        mine = counts[game.seat.user_id]
        if game.kind == "solitaire":
            mine["scores"].append(replay_solitaire(game).score)
        elif (played := replay_round(game)).is_over:
            mine["outcomes"].append(played.outcome())
            mine["gains"].append(played.payout() - game.seat.wager)
            made = decisions(played.view(), chosen_moves(game))
            mine["grades"] += [f"{each.was_best:d}" for each in made if 12 <= each.hand.tally <= 18]
        else:
            mine["in_play"].append(game.seat.wager)
    for user_id, amount in await rows(app, "SELECT user_id, amount FROM ledger ORDER BY number"):
        counts[user_id]["amounts"].append(amount)
    assert sum(len(mine["outcomes"]) for mine in counts.values()) > 2_000
    return counts


def values(mine):
    runs = "".join(outcome[0] for outcome in mine["outcomes"] if outcome != "tie").split("l")
    grades = mine["grades"][-200:]
    return {
        "bankroll": sum(mine["amounts"]) + sum(mine["in_play"]),
        "streak": max(map(len, runs)) or None,
        "solitaire": max(mine["scores"], default=None),
        "skill": grades.count("1") * 10_000 // len(grades) if len(grades) >= 50 else None,
    }


async def whole_board(app, who, board, is_global):
    found, page = [], None
    while not page or page.has_next:
        page = await leaderboards.leaderboard(app, who, board, is_global, len(found) // 10)
        found += page.rows
    assert page.own == next((row for row in found if row.user_id == who.id), None)
    return [(row.rank, row.user_id, row.value) for row in found]


@pytest.mark.slow
async def test_after_thousands_of_random_games(app, monkeypatch):
    monkeypatch.setattr("core.shuffle.secrets.token_bytes", random.Random(3).randbytes)
    await asyncio.gather(*(play(app, who) for who in PLAYERS))
    while await grading.grade_some(app):
        pass
    counts = await recount(app)

    ranks = defaultdict(dict)
    for board in ("bankroll", "streak", "solitaire", "skill"):
        for is_global in (False, True):
            among = [who.id for who in PLAYERS if is_global or who.guild_id == GUILD]
            scores = {user: values(counts[user])[board] for user in among}
            scores = {user: value for user, value in scores.items() if value is not None}
            expected = sorted(
                (1 + sum(other > value for other in scores.values()), user, value)
                for user, value in scores.items()
            )
            assert len(expected) > 10
            assert await whole_board(app, PLAYERS[1], board, is_global) == expected
        for rank, user, _ in expected:
            ranks[user][board] = rank

    for who in PLAYERS:
        mine, found = counts[who.id], await profiles.profile(app, who.id, None)
        got = SimpleNamespace(
            **vars(found.account) | vars(found.wallet) | vars(found.scorecards["21"])
        )
        assert (got.wins, got.ties, got.losses) == tuple(map(mine["outcomes"].count, Outcome))
        assert (got.net, got.biggest_win) == (sum(mine["gains"]), max(0, *mine["gains"]))
        assert (got.bankroll, got.peak) == (sum(mine["amounts"]), max(accumulate(mine["amounts"])))
        assert (got.solitaire_games, got.solitaire_total) == (
            len(mine["scores"]),
            sum(mine["scores"]),
        )
        assert (found.wealth[0][1], found.wealth[-1][1]) == (2_000, values(mine)["bankroll"])
        assert await profiles.ranks(app, who.id, None) == ranks[who.id]
