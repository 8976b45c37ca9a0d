import json

import pytest

from bot.features.blackjack.screens import GAME
from bot.framework.screen import Tone
from core.blackjack import Blackjack
from core.blackjack.reasons import advise
from core.cards import CARDS, Deck
from core.play.rounds import Round
from core.privacy import exports
from core.runtime.app import Caller
from tests.bot.features.test_limits import FUNDS, assert_fits
from tests.bot.people import colour, labels, parts
from tests.largest import ID, NAME, WAGER
from tests.support import ALICE

EIGHTS = "8H KS 8D 7C 3S 2S QH 9D"  # The dealer has 17. Split, the hands are 11 and 10.


def enabled(message):
    return [part["label"] for part in parts(message) if not part["disabled"]]


async def test_a_split_round_with_a_restart_between_its_hands(env, new_bot, alice, stack):
    stack(EIGHTS)
    dealt = await alice.slash("blackjack", wager="5")
    assert dealt.text.startswith("**Alice · Blackjack**\n```\nDealer  ?? 7C\nYou     8H 8D (16)\n")
    assert enabled(dealt) == ["Hit", "Stand", "Double", "Split", "Hint"]

    between = await alice.press(await alice.press(dealt, "Split"), "Double")
    assert (
        "Hand 1  8H 3S QH (21)\nHand 2  8D 2S (10)\n```\nHand 1 was doubled to $10.00.\n"
        "**Your move on hand 2.**" in between.text
    )
    assert "Wager $15.00 · Bankroll $5.00" in between.text
    assert enabled(between) == ["Hit", "Stand", "Double", "Hint"]

    await env.restart_bot(new_bot())
    assert "In play: $15.00 in /blackjack" in (await alice.slash("bankroll")).text
    ended = await alice.press(between, "Stand")
    assert "Hand 1 wins $10.00. Hand 2 loses $5.00.\n**You win $5.00!**" in ended.text
    assert "Wager $15.00 · Bankroll $25.00" in ended.text
    history = (await alice.slash("history")).text
    assert "Blackjack** · won $5.00\n`8H 3S QH (21) / 8D 2S (10)` vs `KS 7C (17)`" in history
    assert "Wager $5.00 · Bankroll $20.00" in (await alice.press(ended, "Play again")).text


@pytest.mark.parametrize(
    ("cards", "move", "says", "tone"),
    [
        ("AH 9S KD 8C", None, "Blackjack! It pays 3 to 2.\n**You win $7.50!**", Tone.WON),
        ("AH AS KD KC", None, "You both have blackjack.\n**A tie.", Tone.TIED),
        ("9H AS KD KC", None, "The dealer has blackjack.\n**You lose $5.00.**", Tone.LOST),
        ("9H 6S KD KC QH", "Stand", "takes QH and busts.\n**You win $5.00!**", Tone.WON),
        ("9H 6S KD KC QH", "Double", "to $10.00.\n**You bust and lose $10.00.**", Tone.LOST),
    ],
)
async def test_each_ending(alice, stack, cards, move, says, tone):
    stack(cards)
    shown = await alice.slash("blackjack", wager="5")
    shown = await alice.press(shown, move) if move else shown
    assert says in shown.text
    assert colour(shown) == tone.value


async def test_a_hint_gives_each_legal_move_and_goes_with_the_next(alice, stack):
    stack("10H 9S 6D KC 2H")
    hint = await alice.press(await alice.slash("blackjack", wager="5"), "Hint")
    assert "Average gain Stand -54.3% Hit -50.7% Double -101.4% ```" in " ".join(hint.text.split())
    assert labels(hint) == ["Hit ★", "Stand", "Double", "Why?"]
    why = await alice.press(hint, "Why?")
    assert "share of your first wager. For the best move, that is -$2.53 on average." in why.text
    assert "%" not in (await alice.press(hint, "Hit ★")).text


async def test_a_split_is_marked_as_an_estimate(alice, stack):
    stack(EIGHTS)
    hint = await alice.press(await alice.slash("blackjack", wager="5"), "Hint")
    assert "Split: +25.1% (estimate)" in (await alice.press(hint, "Why?")).text


async def test_what_cannot_be_afforded_is_neither_offered_nor_advised(alice, stack):
    stack(EIGHTS)
    dealt = await alice.slash("blackjack", wager="10.01")
    assert enabled(dealt) == ["Hit", "Stand", "Hint"]
    assert "takes $10.01, and you have $9.99" in dealt.text
    hint = await alice.press(dealt, "Hint")
    assert labels(hint) == ["Hit ★", "Stand", "Why?"]
    assert "Double" not in hint.text


async def test_the_ledger_shows_what_a_lost_split_still_paid(alice, stack):
    stack("8H KS 8D 7C 9S 2S")
    shown = await alice.slash("blackjack", wager="5")
    for move in ("Split", "Stand", "Stand"):
        shown = await alice.press(shown, move)
    assert "Hand 1 ties. Hand 2 loses $5.00." in shown.text
    assert "- Payout **+$5.00** → $15.00 · Blackjack" in (await alice.slash("bankroll")).text


async def test_a_rebuy_leads_back_to_blackjack(alice, stack):
    stack("9H AS KD KC")
    broke = await alice.slash("blackjack", wager="all")
    assert enabled(broke) == ["Review", "Home", "Change wager", "Rebuy"]
    assert (await alice.press(broke, "Rebuy")).text.startswith("**Alice · Blackjack**\nA fresh")


@pytest.mark.parametrize("up", ["7C", "AC", "KC"])
async def test_until_the_end_nothing_depends_on_the_hole_card(app, newcomer, stack, up):
    seen = []
    for hole in ("2S", "6S", "9S"):
        stack(f"8H {hole} 8D {up} 3H 2H 4H")
        person = newcomer("Someone")
        shown, screens = await person.slash("blackjack", wager="5"), []
        for label in ("Hint", "Split", "Hint", "Double", "Hint"):
            (full,) = (each for each in labels(shown) if each.startswith(label))
            shown = await person.press(shown, full)
            looks = [(part["label"], part["style"], part["disabled"]) for part in parts(shown)]
            screens.append((shown.text, colour(shown), looks))
        (game,) = (await exported(app, person))["open_games"]
        seen.append((screens, game["dealer"], game["hands"], game["secret"]))
    assert seen[0] == seen[1] == seen[2]


async def exported(app, person):
    return json.loads((await exports.export(app, Caller(person.id, "Someone"), 10**6)).data)


async def test_an_export_has_each_hand_and_its_wager(app, alice, stack):
    stack(EIGHTS)
    shown = await alice.slash("blackjack", wager="5")
    for move in ("Split", "Double", "Stand"):
        shown = await alice.press(shown, move)
    (game,) = (await exported(app, alice))["games"]
    assert (game["moves"], game["staked"]) == (["split", "double", "stand"], 1_500)
    assert game["hands"] == [{"hand": "8H 3S QH", "wager": 1_000}, {"hand": "8D 2S", "wager": 500}]


def test_the_longest_round_fits():
    low = [card for card in CARDS if card.points < 5 and str(card) not in ("2C", "2D")]
    game = Blackjack.deal(Deck.stacked([*Deck.parse("2C 6H 2D 6S"), *low]), WAGER).play("split")
    caller = Caller(ALICE.id, NAME)
    while not game.is_over:
        assert_fits(
            GAME.titled(caller, GAME.draw(Round(ID, 9, game.view(), FUNDS), advise(game.view())))
        )
        game = game.play("hit")
    assert_fits(GAME.show(caller, Round(ID, 9, game.view(), FUNDS)))
