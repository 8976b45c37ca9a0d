import pytest

from bot.framework.screen import Tone
from tests.bot.people import colour, labels, parts
from tests.process.screens import hand
from tests.support import LOSE, TIE, WIN, dump

CARDS = "KH 9S 3D 4D 7C 8H"


async def test_a_round_from_deal_to_play_again(alice, stack):
    stack(CARDS)
    dealt = await alice.slash("21", wager="5")
    assert dealt.text.startswith(
        "**Alice · Game of 21**\n```\nDealer  ?? 4D 7C\nYou     KH 3D (13)\n```"
    )
    assert "Wager $5.00 · Bankroll $15.00" in dealt.text
    assert (labels(dealt), dealt.ephemeral) == (["Hit", "Hold", "Hint"], False)

    ended = await alice.press(await alice.press(dealt, "Hit"), "Hold")
    assert "```\nDealer  9S 4D 7C (20)\nYou     KH 3D 8H (21)\n```" in ended.text
    assert "You win $7.50!" in ended.text
    assert labels(ended) == ["Review", "Change wager", "Home", "Play again"]

    again = await alice.press(ended, "Play again")
    assert again.id == dealt.id
    assert "Wager $5.00 · Bankroll $22.50" in again.text


@pytest.mark.parametrize(
    ("cards", "bankroll"),
    [(WIN, "$27.50"), ("AH 9S KD 8C", "$27.50"), (TIE, "$20.00"), (LOSE, "$15.00")],
)
async def test_each_result_and_a_new_round_at_once(alice, stack, cards, bankroll):
    stack(cards)
    ended = await alice.hold_a_round()
    assert f"Bankroll {bankroll}" in ended.text
    assert "??" in (await alice.press(ended, "Play again")).text


async def test_wager_buttons_and_a_typed_amount_that_survives_a_restart(env, new_bot, alice):
    picker = await alice.slash("21")
    assert "Bankroll $20.00" in picker.text
    assert labels(picker) == ["$1", "$2", "$5", "Half $10", "All $20", "Other…"]
    ended = await alice.press(await alice.press(picker, "$2"), "Hold")
    assert "Wager $2.00" in ended.text

    prompt = await alice.member.click(await alice.press(ended, "Change wager"), label="Other…")
    await env.restart_bot(new_bot())
    typed = await alice.member.submit_modal(prompt, {"text": "3,25"})
    assert typed.response.id == picker.id
    assert "Wager $3.25" in typed.response.text


@pytest.mark.parametrize(
    ("wager", "why"),
    [
        ("-.6", "Your wager must be more than $0.00."),
        ("nan", "You entered nan. This is not a valid number."),
        ("1e309", "You entered 1e309. This is not a valid number."),
        ("9" * 30, "Your wager exceeds your funds. Enter an amount less than or equal to $20.00"),
        ("**@everyone", "You entered \\*\\*@\u200beveryone. This is not a valid number."),
    ],
)
async def test_a_refusal_is_private_changes_nothing_and_asks_again(app, alice, wager, why):
    before = await dump(app)
    refused = await alice.slash("21", wager=wager)
    assert (refused.ephemeral, refused.text.split("\n")[1]) == (True, why)
    assert await dump(app) == before
    assert "Wager $5.00" in (await alice.press(refused, "$5")).text


async def test_a_bad_hand_cannot_be_escaped(env, new_bot, alice, clock, stack):
    stack(CARDS)
    first = await alice.slash("21", wager="all")
    clock.advance(40 * 86_400)
    await env.advance_time(2)
    await env.restart_bot(new_bot())
    assert "in play" in (await alice.slash("rebuy")).text
    stack(WIN)
    for again in (await alice.slash("21", wager="1"), (await alice.user.slash("21")).response):
        assert again.text.startswith(first.text)
    assert "new wager was ignored" in (await alice.slash("21", wager="abc")).text
    assert "KH 3D 8H" in (await alice.press(first, "Hit")).text


@pytest.mark.parametrize("label", ["Hit", "Hold", "Hint"])
async def test_an_old_message_makes_no_move_and_shows_the_current_state(app, alice, stack, label):
    stack(CARDS)
    old = await alice.slash("21", wager="5")
    current = await alice.press(await alice.slash("21"), "Hit")
    before = await dump(app)
    shown = await alice.press(old, label)
    assert shown.text.startswith(current.text)
    assert "out of date" in shown.text
    assert await dump(app) == before


async def test_play_again_on_an_older_result_deals(alice, stack):
    stack(TIE)
    old = await alice.hold_a_round("10")
    await alice.hold_a_round("1")
    assert "Wager $10.00 · Bankroll $10.00" in (await alice.press(old, "Play again")).text


async def test_someone_elses_press_gets_a_private_note(alice, bob):
    dealt = await alice.slash("21", wager="5")
    before = dealt.text
    note = await bob.press(dealt, "Hold")
    assert (note.ephemeral, dealt.text) == (True, before)
    assert "Home" in note.text


async def test_the_hole_card_changes_nothing_on_screen_or_in_a_hint(newcomer, stack):
    seen = []
    for hole in ("2S", "9S"):  # The dealer ends on 16, or busts on 23.
        stack(f"KH {hole} 3D 4D KC 2H")
        person = newcomer("Someone")
        shown = await person.press(await person.slash("21", wager="5"), "Hit")
        looks = [(part["label"], part["style"], part.get("disabled")) for part in parts(shown)]
        texts = [shown.text, *[(await person.press(shown, each)).text for each in ("Hint", "Why?")]]
        seen.append((texts, looks))
    assert seen[0] == seen[1]


async def test_going_broke_and_rebuying_once_an_hour(alice, clock, stack):
    stack(LOSE)
    await alice.hold_a_round("19")
    assert "less than $1.00" in (await alice.slash("rebuy")).text
    ended = await alice.hold_a_round("0.01")
    for broke in (ended, await alice.slash("21"), await alice.slash("bankroll")):
        assert "Rebuy" in labels(broke)
    assert "Bankroll $20.00" in (await alice.press(ended, "Rebuy")).text

    await alice.hold_a_round("all")
    clock.advance(1_800)
    refused = await alice.slash("rebuy")
    assert refused.ephemeral
    assert f"<t:{int(clock.now) + 1_800}:R>" in refused.text
    clock.advance(1_800)
    assert "Bankroll $20.00" in (await alice.slash("rebuy")).text
    assert "Rebuys 2" in (await alice.slash("profile")).text


async def test_the_bankroll_shows_wagers_in_play_and_entries(alice):
    assert "Bankroll $20.00" in (await alice.slash("bankroll")).text
    await alice.slash("21", wager="5")
    shown = " ".join((await alice.slash("bankroll")).text.split())
    assert "**Bankroll $15.00** In play: $5.00" in shown
    assert "Wager **-$5.00** → $15.00 · Game of 21 · <t:" in shown
    assert "Start **+$20.00** → $20.00 · <t:" in shown


async def test_wagers_autocomplete(alice):
    async def names(typed):
        found = await alice.member.autocomplete(alice.channel, "21", "wager", typed)
        return [choice["name"] for choice in found]

    assert await names("") == ["$1", "$2", "$5", "Half $10", "All $20"]
    assert await names("25%") == ["$5.00"]
    assert await names("ha") == ["Half $10.00"]
    assert await names("x") == ["You entered x. This is not a valid number."]


async def test_a_hint_and_then_the_review(alice, stack):
    stack("10S 9S 6D KH")
    dealt = await alice.slash("21", wager="10")
    hint = await alice.press(dealt, "Hint")
    assert (hint.id, labels(hint)) == (dealt.id, ["Hit ★", "Hold", "Why?"])
    assert "**Best move: Hit.**" in hint.text
    assert hint.text.endswith(
        "```\n       Win  Tie  Lose\nHit  18.9% 6.8% 74.3%\nHold 10.8% 8.1% 81.1%\n```"
    )
    why = await alice.press(hint, "Why?")
    assert "Expected gain: -$4.59 if you hit, -$6.49 if you hold." in why.text

    review = await alice.press(await alice.press(dealt, "Hold"), "Review")
    assert "**Hold on 16** instead of Hit, which cost $1.89 on average" in review.text
    split = "Expected +$3.32 Luck -$11.43 Mistakes -$1.89 Result -$10.00"
    assert split in " ".join(review.text.split())


async def test_why_names_the_possible_hole_cards_and_goes_with_the_next_move(alice, stack):
    stack("10S 9S 2D 6C 2H")
    hint = await alice.press(await alice.slash("21", wager="5"), "Hint")
    assert "`9`" not in hint.text
    await alice.press(hint, "Why?")
    assert "- `9`: the dealer has 15 (17%)\n- `10`: the dealer has 16 (65%)\n- `A`:" in hint.text
    assert "counts as a miss" in hint.text
    moved = await alice.press(hint, "Hit ★")
    assert (labels(moved), colour(moved)) == (["Hit", "Hold", "Hint"], Tone.OPEN.value)
    assert "Best move" not in moved.text


@pytest.mark.parametrize(
    ("cards", "move", "why", "tone"),
    [
        ("KH AS QD AC", "Hold", "It holds on 12 because it counts every ace as 11", Tone.WON),
        ("KH 9S QD 4C KS QS", "Hit", "A bust hand loses even when the dealer busts", Tone.LOST),
    ],
)
async def test_a_surprising_ending_is_explained(alice, stack, cards, move, why, tone):
    stack(cards)
    dealt = await alice.slash("21", wager="5")
    assert why not in dealt.text
    ended = await alice.press(dealt, move)
    assert why in ended.text
    assert colour(ended) == tone.value


async def test_a_long_hand_takes_two_lines_and_loses_no_card(alice, stack):
    stack("4C 2C 8H 2S 3D 3C 3S 5S")
    finished = await alice.press(await alice.slash("21", wager="5"), "Hold")
    assert "Dealer  2C 2S 3D 3C 3S\n        5S (18)" in finished.text
    assert (str(hand(finished, "Dealer")), str(hand(finished))) == ("2C 2S 3D 3C 3S 5S", "4C 8H")
