"""Money is whole cents: how it is written, and how a typed wager is read."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from core.errors import Refusal
from core.text import echo
from core.translation import N_, _

__all__ = ["STARTING_BANKROLL", "TABLE_LIMIT", "BadWager", "dollars", "parse_wager"]

STARTING_BANKROLL = 2_000
TABLE_LIMIT = 100_000_000

POINTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")

_SHARES = {
    **dict.fromkeys(["all", "all in", "all-in", "allin", "everything", "max", "maximum"], "100%"),
    "half": "50%",
}
_CENTS_PER = {"c": 1, "": 100, "k": 100_000, "m": 100_000_000}
_UNIT_WORDS = [
    (re.compile(r"^\$?([^$]*)(?:dollars?|bucks?|usd)$"), r"\1$"),
    (re.compile(r"per ?cent$"), "%"),
    (re.compile(r"(?:cents?|¢)$"), "c"),
]
# Discord can send a suggestion's name, such as "Half $10", in any language. A longer text is a
# sentence, and "half of $10" means another amount.
_LABEL = re.compile(r"[^\W\d_][^\d$%]{0,19}(?<![-+])(?<! of )(?=\$ ?[0-9])")

# Not NFKC, which would also read "²" as 2.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’￠", "--'¢")
# Unicode files these under letters, marks and symbols, but they show nothing.
_BLANKS = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0]")

_PARTS = re.compile(r"(?P<before>[-+$% ]*)(?P<number>[0-9.,][0-9.,' ]*?)(?P<after>[ckm$% ]*)")
_MARKS = re.compile(r"(?P<sign>[-+]?)(?:\$?#[km]?|#[km]?\$|#c|%#|#%)")
_WHOLE = r"[0-9]*|[1-9][0-9]{{0,2}}(?:[{}][0-9]{{3}})+"
# In order: a decimal comma, a decimal point, no fraction (grouped either way), and "0,001".
_NUMBERS = [
    re.compile(rf"(?P<whole>{_WHOLE.format(marks)}){fraction}")
    for marks, fraction in [
        (".,' ", r",(?P<fraction>[0-9]{1,2})"),
        (",' ", r"\.(?P<fraction>[0-9]*)"),
        (",' ", r"(?P<fraction>)"),
        (".' ", r"(?P<fraction>)"),
    ]
] + [re.compile(r"(?P<whole>0),(?P<fraction>[0-9]{3})")]


@dataclass(frozen=True, slots=True)
class HouseRules:
    table_limit: int = TABLE_LIMIT  # cents
    rebuy_wait: int = 3600  # seconds


@dataclass(eq=False)
class Ambiguous(Refusal):
    """An amount such as `1.000`, whose point could mark the thousands or the decimals."""

    whole: int  # dollars, if it marks the thousands

    def __str__(self) -> str:
        small = f"${self.whole / 1000:.3f}".removesuffix("0")
        return _(
            "That could mean {large} or {small}. Type the one that you mean.",
            large=dollars(self.whole * 100),
            small=small,
        )


class BadWager(Refusal):
    """A wager that cannot be taken."""

    ambiguity: Ambiguous | None = None


@dataclass(eq=False)
class NotANumber(BadWager):
    typed: str  # empty if nothing could be seen in it
    most: int  # the largest wager that would be taken, for an example that works
    _sentence = N_("You entered {typed}. This is not a valid number.")


@dataclass(eq=False)
class TooManyDecimals(BadWager):
    most: int
    ambiguity: Ambiguous | None = None
    _sentence = N_("A wager has at most two decimal places.")


@dataclass(eq=False)
class NotPositive(BadWager):
    most: int
    share_of: int | None = None  # the bankroll, if a share of it came to less than a cent
    _sentence = N_("Your wager must be more than $0.00.")


@dataclass(eq=False)
class ExceedsFunds(BadWager):
    bankroll: int

    def __str__(self) -> str:
        return _(
            "Your wager exceeds your funds. Enter an amount less than or equal to {amount}",
            amount=dollars(self.bankroll),
        )


@dataclass(eq=False)
class OverTableLimit(BadWager):
    limit: int

    def __str__(self) -> str:
        return _(
            "The table limit is {amount}. Enter that amount or less.", amount=dollars(self.limit)
        )


def dollars(cents: int, *, signed: bool = False) -> str:
    """`$1,234.50`; with `signed`, gains get a plus."""
    whole, part = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}.{part:02}"


def parse_wager(text: str, bankroll: int, limit: int = TABLE_LIMIT) -> int:
    """The cents that `text` wagers, or BadWager with the reason why it cannot."""
    plain = _normalise(text)
    if label := _LABEL.match(plain):
        plain = plain[label.end() :]
    most = min(bankroll, limit)
    amount, is_share = _read_amount(_SHARES.get(plain.rstrip("!."), plain), text, most)
    if not is_share:
        return check_wager(int(amount), bankroll, limit)
    share = amount * bankroll // 100
    if amount > 0 and not share:
        raise NotPositive(most, share_of=bankroll)
    return check_wager(min(share, limit) if amount <= 100 else share, bankroll, limit)


def parse_amount(text: str, limit: int) -> int:
    """Cents typed like a wager, where there is no bankroll to take a share of. Or BadWager."""
    amount, is_share = _read_amount(_normalise(text), text, limit)
    if is_share:
        raise NotANumber(echo(text), limit)
    return check_wager(int(amount), limit, limit)


def check_wager(cents: int, bankroll: int, limit: int = TABLE_LIMIT) -> int:
    if cents <= 0:
        raise NotPositive(min(bankroll, limit))
    if cents > bankroll:
        raise ExceedsFunds(bankroll)
    if cents > limit:
        raise OverTableLimit(limit)
    return cents


def _normalise(text: str) -> str:
    """In lower case and ordinary characters, without those that cannot be seen."""
    seen = "".join(char for char in _BLANKS.sub("", text) if unicodedata.category(char) != "Cf")
    return " ".join(seen.translate(_PLAIN).lower().split())


def _read_amount(plain: str, typed: str, most: int) -> tuple[Fraction, bool]:
    """The cents or the percentage, and whether it is a percentage."""
    for word, mark in _UNIT_WORDS:
        plain = word.sub(mark, plain)
    parts = _PARTS.fullmatch(plain)
    number = _read_number(parts["number"]) if parts else None
    marks = _read_marks(parts["before"], parts["after"]) if parts else None
    if number is None or marks is None:
        raise NotANumber(echo(typed) if plain else "", most)

    (amount, places), (sign, unit) = number, marks
    if unit == "%":
        return sign * amount, True
    cents = sign * amount * _CENTS_PER[unit]
    # "1.000" is a thousand to some people, so it must not pass as one dollar.
    if cents >= 0 and (cents.denominator != 1 or (places > 2 and unit in ("", "c"))):
        is_ambiguous = not unit and parts and POINTED_THOUSANDS.fullmatch(parts["number"].strip())
        raise TooManyDecimals(most, Ambiguous(int(amount * 1000)) if is_ambiguous else None)
    return cents, False


def _read_number(text: str) -> tuple[Fraction, int] | None:
    """The number's value and its count of decimal places."""
    for pattern in _NUMBERS:
        if (match := pattern.fullmatch(text)) and (match["whole"] or match["fraction"]):
            whole = re.sub(r"\D", "", match["whole"])
            return Fraction(Decimal(f"0{whole}.{match['fraction']}")), len(match["fraction"])
    return None


def _read_marks(before: str, after: str) -> tuple[int, str] | None:
    """The sign (1 or -1) and the unit that stand around a number."""
    shape = re.sub(r"^\$([-+])", r"\1$", f"{before}#{after}".replace(" ", ""))
    match = _MARKS.fullmatch(shape)
    if not match:
        return None
    return -1 if match["sign"] == "-" else 1, shape.strip("-+$#")
