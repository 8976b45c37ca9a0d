import pytest

from core.economy.ledger import HIGHEST_BANKROLL, REASON_LIMIT
from core.errors import Refusal
from core.modes import solo21
from core.operator.players import adjust, parse_adjustment
from core.players import bank
from tests.faults.scenes import assert_sound
from tests.support import ALICE, BOB, account, dump, hold_a_round, rows


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        *{"5": 500, "+5": 500, "-5": -500, "−5": -500, "-.5": -50, "-$2.50": -250}.items(),
        *{"$-2.50": -250, " 1,000 ": 100_000, "-1k": -100_000, "2m": 200_000_000}.items(),
        ("10000000000000", HIGHEST_BANKROLL),
    ],
)
def test_an_amount_is_signed_dollars(text, cents):
    assert parse_adjustment(text) == cents


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-",
        "0",
        "-0",
        "--5",
        "all",
        "-half",
        "5%",
        "5 percent",
        "Half $10",
        "0.001",
        "1e3",
        "10000000000000.01",
    ],
)
def test_anything_else_is_not_an_amount(text):
    with pytest.raises(Refusal, match="is not an amount"):
        parse_adjustment(text)


async def test_an_adjustment_is_a_ledger_entry_with_its_reason(app):
    await solo21.deal(app, ALICE, "5")
    assert await adjust(app, ALICE.id, 1_250, " A prize ") == 2_750
    entry = (await bank.statement(app, ALICE)).latest[0].entry
    assert (entry.kind, entry.amount, entry.note) == ("adjust", 1_250, "A prize")
    assert (await account(app, ALICE)).peak == 3_250
    await assert_sound(app)


async def test_a_bankroll_can_reach_both_limits_and_still_play(app):
    await solo21.deal(app, ALICE, "5")
    assert await adjust(app, ALICE.id, -1_500, "x" * REASON_LIMIT) == 0
    assert await adjust(app, ALICE.id, HIGHEST_BANKROLL - 500, "x") == HIGHEST_BANKROLL - 500
    assert (await hold_a_round(app, ALICE)).view.hole
    await assert_sound(app)


async def test_a_bad_adjustment_changes_nothing(app):
    await solo21.deal(app, ALICE, "5")
    before = await dump(app)
    for user_id, cents, reason, message in [
        (ALICE.id, -1_501, "x", r"is \$15.00, and cannot go below"),
        (ALICE.id, HIGHEST_BANKROLL - 1_999, "x", "cannot be raised above"),
        (ALICE.id, 1, " ", "Give a reason"),
        (ALICE.id, 1, "x" * (REASON_LIMIT + 1), "Give a reason"),
        (ALICE.id, 1, "two\nlines", "Give a reason"),
        (BOB.id, 1, "x", "No player has the id"),
    ]:
        with pytest.raises(Refusal, match=message):
            await adjust(app, user_id, cents, reason)
    assert await dump(app) == before


@pytest.mark.parametrize("reason", ["Prix\u00a0: 5", "می\u200cخواهم", "\U0001fa77", "a\u200eb"])
async def test_a_reason_is_stored_as_it_was_written(app, reason):
    await hold_a_round(app, ALICE)
    await adjust(app, ALICE.id, 100, reason)
    assert await rows(app, "SELECT note FROM ledger WHERE kind = 'adjust'") == [(reason,)]


@pytest.mark.parametrize("reason", ["\u200d", "\u3164\u2800", "\ufe0f", "\U000e0080", "a\u202eb"])
async def test_a_reason_that_shows_nothing_or_reverses_its_line_is_refused(app, reason):
    await hold_a_round(app, ALICE)
    with pytest.raises(Refusal, match="Give a reason"):
        await adjust(app, ALICE.id, 100, reason)
