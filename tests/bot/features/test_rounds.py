"""What the solo games for money share: one press has one effect, and the screen is true."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features import wagers
from bot.features.rounds.game import Deal
from bot.framework import actions
from bot.framework.languages import languages, speaking
from core.admin import servers
from core.money import BadWager, parse_wager
from core.operator.players import adjust
from core.runtime.app import Caller
from core.servers.schema import Server
from tests.bot.features.test_limits import FUNDS
from tests.bot.people import labels
from tests.support import LOSE, TIE, WIN

GAMES = pytest.mark.parametrize(("game", "stop"), [("21", "Hold"), ("blackjack", "Stand")])


def places(message, wanted):
    """The row and column of each such button, counting rows from the top and from the bottom."""
    rows = [row["components"] for row in message.components[1:]]
    return {
        (row, column)
        for at, buttons in enumerate(rows)
        for column, button in enumerate(buttons)
        for row in (at, at - len(rows))
        if wanted(button)
    }


def stakes(button):
    return isinstance(actions.decode(button["custom_id"]), Deal)


@GAMES
async def test_a_finished_game_stakes_nothing_where_its_moves_were(alice, stack, game, stop):
    stack("KH 9S QD 8C JH")
    dealt = await alice.slash(game, wager="5")
    moves = places(dealt, lambda button: button["label"] != "Hint")
    bust = await alice.press(dealt, "Hit")
    assert places(bust, stakes)
    assert not places(bust, stakes) & moves


async def test_play_again_moves_aside_when_it_deals_a_blackjack(alice, stack):
    stack(WIN)
    ended = await alice.press(await alice.slash("blackjack", wager="5"), "Stand")
    before = places(ended, stakes)
    stack("AH 9S KD 8C")
    assert not places(await alice.press(ended, "Play again"), stakes) & before


@GAMES
async def test_older_messages_deal_or_show_their_own_result(alice, stack, game, stop):
    picker = await alice.slash(game)
    stack(WIN)
    dealt = await alice.slash(game, wager="1")
    won = await alice.press(await alice.slash(game), stop)
    stack(LOSE)
    await alice.press(await alice.slash(game, wager="2"), stop)

    assert "You win" in (await alice.press(dealt, "Hit")).text
    for press, wager in [
        (lambda: alice.type(picker, "Other…", "3"), "$3.00"),
        (lambda: alice.press(won, "Play again"), "$1.00"),
    ]:
        new = await press()
        assert "??" in new.text
        assert f"Wager {wager}" in new.text
        await alice.press(new, stop)


@GAMES
@pytest.mark.parametrize("typed", [None, "5"])
async def test_a_game_is_public_after_a_refused_wager(alice, stack, game, stop, typed):
    stack(TIE)
    refused = await alice.slash(game, wager="99")
    if typed:
        refused = await alice.type(refused, "Other…", "98")
    assert refused.ephemeral
    dealt = await (alice.type(refused, "Other…", typed) if typed else alice.press(refused, "$5"))
    again = await alice.press(await alice.press(dealt, stop), "Play again")
    assert (again.id, again.ephemeral) == (dealt.id, False)


@pytest.mark.parametrize(
    ("typed", "bankroll", "advice"),
    [
        ("   ", 2_000, "The wager was blank. Try an amount such as `$5.00`."),
        ("1%", 50, "That share of $0.50 is less than a cent. Try an amount such as `$0.50`."),
        ("21", 2_000, "Try `max` to wager as much as you can."),
        ("all", 0, "You have nothing left to wager."),
    ],
)
def test_a_refusal_goes_on_to_its_cause(typed, bankroll, advice):
    with pytest.raises(BadWager) as caught:
        parse_wager(typed, bankroll)
    assert wagers.refused(caught.value).split("\n")[1] == advice


@given(st.sampled_from(["", "x", "0", "-1", "0.001", "0.1%", "5m"]), st.integers(1, 900), st.data())
def test_every_example_in_a_refusal_works(typed, bankroll, data):
    limit = data.draw(st.integers(1, 900))
    with pytest.raises(BadWager) as caught:
        parse_wager(typed, bankroll, limit)
    (example,) = re.findall("`(.*)`", wagers.refused(caught.value))
    assert parse_wager(example, bankroll, limit) > 0


@pytest.mark.parametrize("typed", ["all", "ha", "max"])
def test_a_share_above_the_limit_reads_max(typed):
    funds = replace(FUNDS, bankroll=10**9, table_limit=10**8)
    assert [name for name, _ in wagers.suggestions(funds, typed)] == ["Max $1,000,000.00"]


@pytest.mark.parametrize("language", languages())
@settings(deadline=None)  # The first example compiles the catalogue.
@given(
    st.sampled_from(["", "a", "h", "m", "25%", "7", "1k", "x", "0", "$5x", "0.001"]),
    st.integers(0, 10**10),
    st.integers(1, 10**9),
)
def test_a_suggestions_name_means_what_its_value_does(language, typed, bankroll, limit):
    def meaning(text):
        try:
            return parse_wager(text, bankroll, limit)
        except BadWager:
            return None

    funds = replace(FUNDS, bankroll=bankroll, table_limit=limit)
    with speaking(language):
        for name, value in wagers.suggestions(funds, typed):
            assert meaning(name) == meaning(value)


async def test_each_ledger_row_names_its_game_and_time_even_in_the_millions(
    app, alice, stack, clock
):
    stack(TIE)
    await alice.slash("21", wager="5")
    await adjust(app, alice.id, 900_000_000, "A *prize*")
    await alice.slash("blackjack", wager="1m")
    when = f"<t:{int(clock())}:R>"
    assert (await alice.slash("bankroll")).text.split("\n")[-5:] == [
        f"- Wager **-$1,000,000.00** → $8,000,015.00 · Blackjack · {when}",
        f"- Adjustment **+$9,000,000.00** → $9,000,015.00 · {when}",
        "-# By the host: A \\*prize\\*",
        f"- Wager **-$5.00** → $15.00 · Game of 21 · {when}",
        f"- Start **+$20.00** → $20.00 · {when}",
    ]


@GAMES
async def test_a_servers_own_bankroll_start_and_cap_are_named(app, alice, stack, game, stop):
    assert "this server" not in (await alice.slash(game)).text
    server = Server(alice.channel.guild.id, is_own=True, start=5_000, daily_rounds=2)
    await app.database.write(lambda tx: tx.put(server))
    stack(LOSE)
    broke = await alice.press(await alice.slash(game, wager="all"), stop)
    assert "You can rebuy to $50.00 now." in broke.text
    for shown in (broke, await alice.slash(game), await alice.slash("bankroll")):
        assert "This bankroll is for this server only. Rounds left today: 1." in shown.text
    assert "A fresh start with $50.00!" in (await alice.press(broke, "Rebuy")).text
    await alice.press(await alice.slash(game, wager="1"), stop)
    picker = await alice.slash(game)
    assert labels(picker) == ["Home"]
    assert "You can play again after 00:00 UTC." in picker.text
    assert (await alice.slash(game, wager="1")).ephemeral


async def test_an_adjustment_says_who_made_it_and_why(app, alice, bob):
    guild_id = alice.channel.guild.id
    await app.database.write(lambda tx: tx.put(Server(guild_id, is_own=True)))
    await alice.slash("21", wager="5")
    by, member = Caller(bob.id, "_Bob_", guild_id), Caller(alice.id, "Alice", guild_id)
    await servers.adjust(app, by, guild_id, member, 250, "Quiz night")
    shown = await alice.slash("bankroll")
    for text in (shown.text, (await alice.press(shown, "History")).text):
        assert "\n-# By \\_Bob\\_: Quiz night\n" in text
        assert re.search("for this server only|This server's bankroll", text)


async def test_the_wait_for_a_rebuy_is_a_timestamp(alice, stack, clock):
    stack(LOSE)
    await alice.press(await alice.hold_a_round("all"), "Rebuy")
    broke = await alice.hold_a_round("all")
    assert f"You can rebuy to $20.00 <t:{int(clock()) + 3_600}:R>." in broke.text
