import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.money import TABLE_LIMIT, BadWager, dollars, parse_amount, parse_wager

RICH = 10**12

ACCEPTED = {
    500: ["5", "5.", "5.00", "$5", "5$", " $ 5 ", "+5", "５", "＄５", "+ $5", "$+5", "005"],
    550: ["5.5", "5,50", "5,5", "５．５"],
    50: [".5", ",5", "0.50"],
    100_000: ["1,000", "1 000", "1\u00a0000", "1\u202f000", "1,000.00", "1.000,00", "1k", "1 K"],
    150_000: ["1.5k", "1,5k", "$1.5k", "1.5k$", "1.500k", "1'500"],
    100_000_000: ["1m", "1M", "1.000.000", "1,000,000", "1,000k"],
}
ACCEPTED[500] += ["5 dollars", "$5 Dollars", "5bucks", "5 USD", "US$5", "\u200b5\u200e", "5\ufe0f"]
ACCEPTED[50] += ["50c", "50 cents", "50¢", "５０￠", "\u316450 C"]
ACCEPTED[1_000] = ["Half $10", "All $10.00", "La mitad: $10", "Máx. $10", "全部$10", "आधा $10"]
ACCEPTED[100_000_000] += ["Max $1,000,000", "1m dollars", "1’000’000"]


def refusal(text, bankroll=2_000, limit=TABLE_LIMIT):
    with pytest.raises(BadWager) as caught:
        parse_wager(text, bankroll, limit)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "cents"), [(text, cents) for cents, texts in ACCEPTED.items() for text in texts]
)
def test_amounts(text, cents):
    assert parse_wager(text, RICH) == cents


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("all", 1_999),
        ("MAX", 1_999),
        *((text, 1_999) for text in ["all in", "All-in!", "everything", "al\u00adl"]),
        ("25 percent", 499),
        (" Half ", 999),
        ("25%", 499),
        ("25 %", 499),
        ("ａｌｌ", 1_999),
    ],
)
def test_shares_round_down_and_stop_at_the_table_limit(text, cents):
    assert parse_wager(text, 1_999) == cents
    assert parse_wager(text, RICH) == TABLE_LIMIT


@pytest.mark.parametrize(
    "text",
    [
        *["abc", "nan", "inf", "1e3", "1e309", "0x10", "1_0", "5..0", "²", "", ".", "$", "k", "%"],
        *["$50c", "5 euros", "Half of $20", "Half -$5", "Half $", "half 10", "5 or $10", "cents"],
        *[
            "1,0000",
            "1.234,567",
            "1 0",
            "12,34,567",
            "1234,567",
            "5,",
            "--5",
            "$5$",
            "$5%",
            "5km",
            "5-",
            "1.2.3",
        ],
    ],
)
def test_what_is_not_a_number(text):
    assert refusal(text) == f"You entered {text}. This is not a valid number."


@pytest.mark.parametrize("text", ["20.01", "1k", "101%", "9" * 30, "9" * 6000])
def test_more_than_the_bankroll(text):
    expected = "Your wager exceeds your funds. Enter an amount less than or equal to $20.00"
    assert refusal(text) == expected


@pytest.mark.parametrize("text", ["0", "-5", "-.6", "-$5", "$-5", "−5", "0%", "-5%", "0.01%"])
def test_nothing_or_less(text):
    assert refusal(text) == "Your wager must be more than $0.00."


@pytest.mark.parametrize(
    "text", ["0.001", "1.000", "0,001", "5.500", "0.000001k", ".50c", "1.000c"]
)
def test_too_many_decimal_places(text):
    assert "at most two decimal places" in refusal(text)


def test_both_sides_of_the_table_limit():
    assert parse_wager("1,000,000.00", RICH) == TABLE_LIMIT
    assert "$1,000,000.00" in refusal("1,000,000.01", RICH)


def test_echoed_text_is_one_line_of_40_characters():
    assert refusal("x" * 99) == f"You entered {'x' * 40}. This is not a valid number."
    assert refusal("a\n\x1b[2Jb").isprintable()


def test_how_money_is_written():
    assert [dollars(cents) for cents in (123_450, 5, -500)] == ["$1,234.50", "$0.05", "-$5.00"]
    assert [dollars(cents, signed=True) for cents in (1, 0)] == ["+$0.01", "$0.00"]


@given(st.integers(1, TABLE_LIMIT))
def test_any_written_amount_reads_back_in_either_convention(cents):
    assert parse_wager(dollars(cents), RICH) == cents
    assert parse_wager(dollars(cents).translate(str.maketrans(",.", ".,")), RICH) == cents


@given(st.text() | st.text("0123456789.,$%km+- '"), st.integers(0, 10**18))
def test_any_text_is_a_wager_that_fits_or_a_refusal(text, bankroll):
    try:
        cents = parse_wager(text, bankroll)
    except BadWager as why:
        assert str(why).isprintable()
    else:
        assert type(cents) is int
        assert 0 < cents <= min(bankroll, TABLE_LIMIT)


def test_a_refusal_sent_back_as_a_suggestion_stakes_nothing():
    assert "not a valid number" in refusal(refusal("21"))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (" \u3164\u200b ", {"typed": "", "most": 40}),
        ("lots", {"typed": "lots", "most": 40}),
        ("0.001", {"most": 40, "ambiguity": None}),
        ("0%", {"most": 40, "share_of": None}),
        ("1%", {"most": 40, "share_of": 50}),
    ],
)
def test_a_refusal_carries_its_cause_and_a_wager_that_works(text, values):
    with pytest.raises(BadWager) as caught:
        parse_wager(text, bankroll=50, limit=40)
    assert vars(caught.value) == values


@pytest.mark.parametrize("text", ["all", "all in", "half", "5%", "5％", "5 percent", "Half $10"])
def test_an_amount_is_never_a_share(text):
    with pytest.raises(BadWager):
        parse_amount(text, RICH)
