import pytest
import sqlalchemy as sa

from bot.features.solitaire.pages import losses_line
from bot.framework.markup import percent
from bot.framework.responder import Responder
from core.admin import servers
from core.coaching import grading
from core.coaching.grades import accuracy
from core.history.profiles import evenly_spaced
from core.modes import solitaire
from core.modes.solitaire import latest_losses
from core.rankings.rebuilding import rebuild
from core.runtime.app import Caller
from tests import duels
from tests.bot.people import _walk
from tests.support import LOSE, WIN


def alt_texts(message):
    return [
        item["description"] for part in _walk(message.components) for item in part.get("items", ())
    ]


async def play_a_little(alice, stack):
    for cards in (WIN, WIN, LOSE):
        stack(cards)
        await alice.hold_a_round()
    await alice.fill(await alice.slash("solitaire"))
    await alice.fill(await alice.slash("daily"), range(16, 0, -1))


async def test_the_bankroll_and_the_scores_are_drawn_with_alt_text(alice, stack):
    await play_a_little(alice, stack)
    shown = await alice.slash("profile")
    (alt,) = alt_texts(shown)
    assert alt.startswith("The bankroll went from $20.00 to $30.00. The last 2 Solitaire scores")
    assert "Alice · Profile" in shown.text
    assert "▁" not in shown.text


@pytest.mark.parametrize("cause", ["no files", "busy"])
async def test_the_charts_have_a_text_form(app, alice, stack, monkeypatch, cause):
    await play_a_little(alice, stack)
    if cause == "busy":
        app.worker.backlog.limit = 0
    else:
        monkeypatch.setattr(Responder, "may_attach", False)
    shown = await alice.slash("profile")
    assert alt_texts(shown) == []
    assert "`▁▁▄▄██▅`\n-# The bankroll went from $20.00 to $30.00." in shown.text
    assert "The last 2 Solitaire scores" in shown.text


async def test_the_habit_is_the_costliest_and_not_the_commonest(app, alice, stack):
    assert "habit" not in (await alice.slash("profile")).text
    for cards in (LOSE, "KS 9S 6C 8C"):
        stack(cards)
        await alice.hold_a_round("1")
    await grading.grade_all(app)
    assert "habit is holding on 12 to 16" in (await alice.slash("profile")).text
    stack("KH 9S QD 8C KS")
    await alice.press(await alice.slash("21", wager="1"), "Hit")
    await grading.grade_all(app)
    assert "habit is hitting a hand that is already good" in (await alice.slash("profile")).text


async def test_blackjack_has_its_own_lines_and_leaves_those_of_21_alone(app, alice, stack):
    stack(WIN)
    await alice.press(await alice.slash("blackjack", wager="5"), "Stand")
    await grading.grade_all(app)
    profile = (await alice.slash("profile")).text
    _money, casino, *_, ranks = profile.split("\n\n")
    assert "Game of 21" not in profile
    assert casino.startswith("**Blackjack** · 1 round\nWon 1")
    assert casino.endswith("Accuracy: needs 49 more decisions")
    assert "Winning run" not in ranks


async def test_42_of_51_and_a_best_score_that_is_not_ranked(app, alice):
    await alice.slash("21", wager="5")
    change = f"""UPDATE players SET grades = '{"1" * 42 + "0" * 9}',
        solitaire_games = 2, solitaire_total = 16, solitaire_best = 9, solitaire_ranked = 7"""
    await app.database.write(lambda tx: tx.execute(sa.text(change)))
    await rebuild(app)
    shown = (await alice.slash("profile")).text
    assert "Accuracy 82.4% over 51 decisions" in shown
    assert "Best 9 · Average 8.0\n-# The leaderboard shows 7, as it counts only" in shown
    assert "82.4%" in (await alice.slash("leaderboard", board="skill")).text


def test_every_accuracy_is_rounded_once():
    for total in range(50, 201):
        for best in range(total + 1):
            tenths = (2_000 * best + total) // (2 * total)
            assert percent(accuracy("1" * best + "0" * (total - best))) == f"{tenths / 10}%"


def test_a_long_ledger_is_sampled_from_end_to_end():
    numbers = evenly_spaced(range(1, 200_002), 200)
    assert (len(set(numbers)), numbers[0], numbers[-1]) == (200, 1, 200_001)


async def test_an_open_duel_changes_nothing_on_a_profile(app, alice, bob, stack):
    await play_a_little(alice, stack)
    first, second = (Caller(who.id, "Name") for who in (alice, bob))
    state = await duels.accepted(app, first, second)
    await solitaire.place(app, first, state.player(first.id).game_id, 0, 1)
    await grading.grade_all(app)
    before = await bob.slash("profile", user=alice.member)
    await duels.fill(app, state, first, range(2, 17))
    await grading.grade_all(app)
    after = await bob.slash("profile", user=alice.member)
    assert (after.text, alt_texts(after)) == (before.text, alt_texts(before))


async def test_a_servers_own_bankroll_is_named(app, alice, stack):
    stack(WIN)
    await alice.hold_a_round()
    assert "this server only" not in (await alice.slash("profile")).text
    guild_id = alice.member.guild.id
    change = servers.EconomyChange(is_own=True, start="100")
    await servers.set_economy(app, Caller(alice.id, "Alice", guild_id), guild_id, change)
    shown = await alice.slash("profile")
    assert "Bankroll $100.00 · Peak $100.00\n-# This bankroll and the rounds" in shown.text
    assert "Game of 21" not in shown.text
    await alice.hold_a_round()
    assert alt_texts(await alice.slash("profile")) == ["The bankroll went from $100.00 to $107.50."]


@pytest.mark.parametrize(
    ("losses", "says"),
    [
        ([12.0, 8.0], "10.0 points a game"),
        ([20.0, 20.0, 10.0, 10.0], "15.0 points a game, and falling"),
        ([30.0] * 10 + [2.0] * 10, "2.0 points a game, and falling"),
        ([5.0, 5.0, 5.2, 5.2], "5.1 points a game, and steady"),
        ([1.0, 1.0, 9.0, 9.0], "5.0 points a game, and rising"),
    ],
)
def test_the_trend_of_points_lost(losses, says):
    assert losses_line(losses) == f"Lost to mistakes: {says}"


async def test_the_points_lost_appear_once_a_game_is_graded(alice, app):
    await alice.fill(await alice.slash("solitaire"))
    await grading.grade_all(app)
    (lost,) = await latest_losses(app, alice.id)
    assert f"Lost to mistakes: {lost:.1f} points a game" in (await alice.slash("profile")).text
