"""In the solo games for money, whatever cannot be done says why, and there is a way on."""

import pytest

from core.coaching import grading
from core.servers.schema import Server
from tests.bot.features.test_blackjack import EIGHTS, enabled
from tests.bot.features.test_rounds import GAMES
from tests.bot.people import labels
from tests.support import LOSE, WIN

STOP = {"21": "Hold", "blackjack": "Stand"}


async def lose(who, stack, game, wager="all"):
    stack(LOSE)
    return await who.press(await who.slash(game, wager=wager), STOP[game])


@pytest.mark.parametrize(("left", "lost"), [("blackjack", "21"), ("21", "blackjack")])
async def test_the_open_game_is_named_with_a_button_to_it(alice, stack, left, lost):
    stack(WIN)
    await alice.slash(left, wager="12")
    screens = [
        await lose(alice, stack, lost),
        await alice.slash(lost),
        await alice.slash(lost, wager="5"),
        await alice.slash("rebuy"),
        await alice.slash("bankroll"),
        await alice.type(await alice.slash("table"), "Join", "5"),
    ]
    for shown in screens:
        assert f"$12.00 in /{left}" in shown.text
        resumed = await alice.press(shown, f"Continue /{left}")
        assert "Wager $12.00 · Bankroll $0.00" in resumed.text
        assert not resumed.ephemeral
    assert "You win" in (await alice.press(resumed, STOP[left])).text


async def test_a_seat_at_a_table_is_named_with_a_button_to_it(alice, bob, stack):
    table = await alice.slash("table")
    await alice.type(table, "Join", "12")
    ended = await lose(alice, stack, "21")
    assert "$12.00 in /table" in ended.text
    assert "someone else" in (await bob.press(ended, "Continue /table")).text
    assert f"/{table.id})" in (await alice.press(ended, "Continue /table")).text
    await alice.press(table, "Leave")
    assert "no longer" in (await alice.press(ended, "Continue /table")).text


async def test_an_open_game_is_left_alone_while_there_is_money_to_play_on(alice, stack):
    stack(WIN)
    await alice.slash("blackjack", wager="5")
    ended = await lose(alice, stack, "21", "5")
    assert labels(ended) == ["Review", "Change wager", "Home", "Play again"]


@pytest.mark.parametrize(
    ("cards", "wager", "moves", "why"),
    [
        (
            "9H KS 2D 7C",
            "12",
            [],
            "Doubling takes $12.00, and you have $8.00. A split needs a pair.",
        ),
        (EIGHTS, "12", [], "Doubling or splitting takes $12.00, and you have $8.00."),
        ("9H KS 2D 7C", "5", [], "A split needs a pair."),
        (EIGHTS, "12", ["Hit"], "You can double or split only on two cards."),
        (EIGHTS, "5", ["Split"], "You can split only once."),
        (
            EIGHTS,
            "8",
            ["Split"],
            "Doubling takes $8.00, and you have $4.00. You can split only once.",
        ),
    ],
)
async def test_a_grey_double_or_split_gives_its_own_reason(alice, stack, cards, wager, moves, why):
    stack(cards)
    shown = await alice.slash("blackjack", wager=wager)
    for move in moves:
        shown = await alice.press(shown, move)
    assert shown.text.endswith(f"\n-# {why}")


@GAMES
@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({}, "Play again takes $12.00, and you have $8.00."),
        ({"table_limit": 100}, "Play again takes $12.00, and the table limit is now $1.00."),
        ({"daily_rounds": 1}, "You can play again after 00:00 UTC."),
    ],
)
async def test_a_grey_play_again_gives_its_reason(app, alice, stack, game, stop, change, why):
    async def settle_on(**settings):
        server = Server(alice.channel.guild.id, is_own=True, **settings)
        await app.database.write(lambda tx: tx.put(server))

    await settle_on()
    stack(LOSE)
    dealt = await alice.slash(game, wager="12")
    await settle_on(**change)
    ended = await alice.press(dealt, stop)
    assert "Play again" not in enabled(ended)
    assert why in ended.text


@pytest.mark.parametrize(
    ("cards", "moves", "why"),
    [
        ("9H KS 2D 7C", [], "You had too little left to double. A split needs a pair."),
        (EIGHTS, [], "You had too little left to double or split."),
        ("4H KS 2D 7C 3S", ["Hit"], "You can double or split only on two cards."),
    ],
)
async def test_a_drills_grey_double_gives_its_reason(app, alice, stack, cards, moves, why):
    stack(cards)
    shown = await alice.slash("blackjack", wager="12")
    for move in (*moves, "Stand"):
        shown = await alice.press(shown, move)
    await grading.grade_all(app)
    drill = await alice.slash("drill", game="blackjack")
    assert enabled(drill) == ["Hit", "Stand", "Home"]
    assert drill.text.endswith(f"\n-# {why}")


@pytest.mark.parametrize(
    ("first", "last", "title"),
    [("21", "blackjack", "Blackjack"), ("blackjack", "21", "Game of 21")],
)
@pytest.mark.parametrize("by_button", [False, True])
async def test_a_rebuy_offers_the_game_last_played(alice, stack, first, last, title, by_button):
    stack(LOSE)
    dealt = await alice.slash(last, wager="12")
    await lose(alice, stack, first)
    await alice.press(dealt, STOP[last])
    if by_button:
        offer = await alice.press(await alice.slash("bankroll"), "Rebuy")
    else:
        offer = await alice.slash("rebuy")
    assert offer.text.startswith(f"**Alice · {title}**\nA fresh start")


async def test_a_games_own_rebuy_stays_in_that_game(alice, stack):
    await lose(alice, stack, "blackjack")
    offer = await alice.press(await alice.slash("21"), "Rebuy")
    assert offer.text.startswith("**Alice · Game of 21**\nA fresh start")


async def test_a_rebuy_after_a_table_offers_the_game_of_21(alice, stack):
    await lose(alice, stack, "blackjack", "5")
    table = await alice.slash("table")
    await alice.type(table, "Join", "all")
    await alice.press(await alice.press(table, "Deal"), "Hold")
    assert (await alice.slash("rebuy")).text.startswith("**Alice · Game of 21**\nA fresh start")


@pytest.mark.parametrize(
    ("cards", "moves", "why"),
    [
        ("5H 9S 4D KC", "Double", "Hit.** Doubling stakes twice as much on one card, which wins"),
        ("5H 9S 4D 7C", "Double", "Hit.** Doubling stops at one card, and being free to draw"),
        ("KH 9S 6D 6C", "Double", "Stand.** Standing wins 41% of the time and loses 59%. Doubling"),
        ("KH 9S QD 6C 9H 9D", "Split Stand Stand", "Stand.** These cards win more as one hand."),
        ("4H 9S 4D KC KH KD", "Split Stand Stand", "Hit.** These cards lose less as one hand."),
        ("6H 9S 5D 6C KH", "Hit", "so it is worth twice the wager."),
    ],
)
async def test_a_reason_is_about_the_move_that_was_made(app, alice, stack, cards, moves, why):
    stack(cards)
    shown = await alice.slash("blackjack", wager="5")
    for move in moves.split():
        shown = await alice.press(shown, move)
    assert why in (await alice.press(await alice.press(shown, "Review"), "Next")).text


async def test_a_drills_reason_is_about_the_answer_given(app, alice, stack):
    stack("5H 9S 4D KC")
    await alice.press(await alice.slash("blackjack", wager="5"), "Stand")
    await grading.grade_all(app)
    answer = await alice.press(await alice.slash("drill", game="blackjack"), "Double")
    assert "Doubling stakes twice as much" in answer.text
    assert "cannot bust" not in answer.text
