"""A round's screen, the history, the review and the profile say what really happened."""

import re

from core.admin.seasons import end_season
from core.operator.audit import audit
from core.operator.forget_server import forget_server
from core.servers.schema import Server
from tests.bot.features.test_blackjack import EIGHTS, exported
from tests.bot.features.test_history import cents
from tests.bot.features.test_rounds import GAMES
from tests.support import LOSE, WIN

SEASON_ENDED = "The season ended before you finished this round."


async def choose_economy(app, who, *, is_own):
    server = Server(who.channel.guild.id, is_own=is_own)
    await app.database.write(lambda tx: tx.put(server))


def split_of(review):
    return {label: cents(sum_) for label, sum_ in re.findall(r"(.+?)  +(\S*\$\S+)\n", review.text)}


def ledger_rows(shown):
    return re.findall(r"- (.+) \*\*(\S+)\*\*", shown.text)[::-1]


@GAMES
async def test_a_round_that_the_season_ended_says_so_everywhere(app, alice, stack, game, stop):
    stack(LOSE)
    held = await alice.press(await alice.slash(game, wager="5"), stop)
    chosen = await alice.press(held, "Review")
    assert "season" not in (held.text + chosen.text).lower()

    dealt = await alice.slash(game, wager="5")
    await end_season(app)
    ended = await alice.press(dealt, "Hit")
    assert SEASON_ENDED in ended.text
    assert (await alice.slash("history")).text.count("lost $5.00 (season ended)") == 1
    review = await alice.press(ended, "Review")
    assert SEASON_ENDED in review.text
    # The same cards cost the same, but this time neither luck nor the player is to blame.
    own = split_of(chosen)
    assert own["Mistakes"] < 0
    own["Season end"] = own.pop("Mistakes")
    assert split_of(review) == own


async def test_the_season_is_not_blamed_for_a_double_that_could_not_be_paid(app, alice, stack):
    stack("6H KS 5D 7C KH")
    held = await alice.press(await alice.slash("blackjack", wager="12"), "Stand")
    mistakes = split_of(await alice.press(held, "Review"))["Mistakes"]
    await end_season(app)
    dealt = await alice.slash("blackjack", wager="12")
    await end_season(app)
    review = await alice.press(await alice.press(dealt, "Hit"), "Review")
    assert split_of(review)["Season end"] == mistakes


async def test_the_history_names_each_rounds_bankroll_and_season(app, alice, stack):
    async def sources(who):
        return re.findall("-# (.*)", (await who.slash("history")).text)

    stack(WIN)
    await alice.hold_a_round()
    assert await sources(alice) == []
    await end_season(app)
    await alice.hold_a_round()
    assert await sources(alice) == ["This season", "An earlier season"]

    await choose_economy(app, alice, is_own=True)
    await alice.hold_a_round()
    await alice.press(await alice.press(await alice.slash("solitaire"), "Give up"), "Yes, give up")
    shared = ["Shared bankroll · This season", "Shared bankroll · An earlier season"]
    assert await sources(alice) == ["This server's bankroll", *shared]


async def test_the_history_names_another_servers_bankroll(app, env, alice):
    await choose_economy(app, alice, is_own=True)
    await alice.hold_a_round()
    guild = env.create_guild()
    away = type(alice)(alice.user, guild.add_member(alice.user), guild.create_text_channel("x"))
    assert "-# Another server's bankroll" in (await away.slash("history")).text


async def test_the_history_outlasts_a_servers_data(app, alice):
    await choose_economy(app, alice, is_own=True)
    await alice.hold_a_round()
    await forget_server(app, alice.channel.guild.id)
    assert "-# A bankroll that was deleted" in (await alice.slash("history")).text


async def test_a_page_of_the_ledger_names_its_bankroll_and_season(app, alice, stack):
    stack(WIN)
    await choose_economy(app, alice, is_own=True)
    await alice.hold_a_round()
    await choose_economy(app, alice, is_own=False)
    for _ in range(5):
        await alice.hold_a_round()
    await end_season(app)
    newest = await alice.press(await alice.slash("history"), "Ledger")
    assert newest.text.split("\n")[1:4:2] == [
        "-# Shared bankroll · This season",
        "-# Shared bankroll · An earlier season",
    ]
    older = await alice.press(newest, "Older")
    assert older.text.split("\n")[1] == "-# Shared bankroll · An earlier season"


async def test_a_profile_tells_this_season_from_all_seasons(app, alice, stack):
    stack(WIN)
    await alice.hold_a_round()
    await alice.press(await alice.slash("blackjack", wager="5"), "Stand")
    assert "season" not in (await alice.slash("profile")).text
    await end_season(app)
    shown = (await alice.slash("profile")).text
    assert "Bankroll $20.00 this season\nPeak $32.50 in all seasons\n" in shown
    assert "**Game of 21** · 1 round · all seasons\nWon 1" in shown
    assert "**Blackjack** · 1 round · all seasons\nWon 1" in shown


async def test_a_profile_names_its_economy_once_there_are_two(app, alice):
    await alice.hold_a_round()
    assert "shared" not in (await alice.slash("profile")).text
    await choose_economy(app, alice, is_own=True)
    await alice.hold_a_round()
    assert "this server only. Accuracy, Solitaire" in (await alice.slash("profile")).text
    await choose_economy(app, alice, is_own=False)
    assert "in the shared economy. Accuracy, Solitaire" in (await alice.slash("profile")).text


async def test_a_split_and_a_double_are_told_apart(app, alice, stack):
    stack(EIGHTS)
    shown = await alice.press(await alice.slash("blackjack", wager="5"), "Split")
    assert "doubled" not in shown.text
    for move in ("Double", "Stand"):
        shown = await alice.press(shown, move)
        assert re.findall("Hand . was doubled.*", shown.text) == ["Hand 1 was doubled to $10.00."]
    history = await alice.slash("history")
    for later in (history, await alice.press(shown, "Review")):
        assert "Hand 1 was doubled to $10.00." in later.text
    for ledger in (await alice.slash("bankroll"), await alice.press(history, "Ledger")):
        stakes = [("Wager", "-$5.00"), ("Split", "-$5.00"), ("Double", "-$5.00")]
        assert ledger_rows(ledger)[1:4] == stakes
    notes = [entry["note"] for entry in (await exported(app, alice))["ledger"]]
    assert [note for note in notes if note] == ["split", "double"]


async def test_a_double_on_one_hand_is_named_and_audits_clean(app, alice):
    shown = await alice.slash("blackjack", wager="0.01")
    while "??" not in shown.text:  # The deck is fair, for the audit, and may deal a blackjack.
        shown = await alice.slash("blackjack", wager="0.01")
    assert "You doubled to $0.02." in (await alice.press(shown, "Double")).text
    assert (await audit(app)).problems == []


async def test_a_bust_first_hand_is_mentioned(alice, stack):
    stack("8H KS 8D 7C KH QS QH")
    shown = await alice.press(await alice.slash("blackjack", wager="5"), "Split")
    shown = await alice.press(shown, "Hit")
    assert "Hand 1 is bust.\n**Your move on hand 2.**" in shown.text
    ended = await alice.press(shown, "Stand")
    assert "Hand 1 busts and loses $5.00. Hand 2 wins $5.00." in ended.text
