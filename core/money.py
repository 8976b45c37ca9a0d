"""Money is whole cents: how it is written, and how a typed wager is read."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from core.errors import Refusal, echo

__all__ = ["STARTING_BANKROLL", "TABLE_LIMIT", "BadWager", "dollars", "parse_wager"]

STARTING_BANKROLL = 2_000
TABLE_LIMIT = 100_000_000

_SHARES = {"all": "100%", "max": "100%", "half": "50%"}
_CENTS_PER = {"": 100, "k": 100_000, "m": 100_000_000}

# Not NFKC, which would also read "²" as 2.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}

_PARTS = re.compile(r"(?P<before>[-+$% ]*)(?P<number>[0-9.,][0-9.,' ]*?)(?P<after>[km$% ]*)")
_MARKS = re.compile(r"(?P<sign>[-+]?)(?:\$?#(?P<unit>[km]?)|#(?P<unit2>[km]?)\$|%#|#%)")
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


class BadWager(Refusal):
    """A wager that cannot be taken."""


@dataclass(eq=False)
class NotANumber(BadWager):
    typed: str
    _sentence = "You entered {typed}. This is not a valid number."


class TooManyDecimals(BadWager):
    _sentence = "A wager has at most two decimal places."


class NotPositive(BadWager):
    _sentence = "Your wager must be more than $0.00."


@dataclass(eq=False)
class ExceedsFunds(BadWager):
    bankroll: int

    def __str__(self) -> str:
        return (
            "Your wager exceeds your funds. "
            f"Enter an amount less than or equal to {dollars(self.bankroll)}"
        )


@dataclass(eq=False)
class OverTableLimit(BadWager):
    limit: int

    def __str__(self) -> str:
        return f"The table limit is {dollars(self.limit)}. Enter that amount or less."


def dollars(cents: int, *, signed: bool = False) -> str:
    """`$1,234.50`; with `signed`, gains get a plus."""
    whole, part = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}.{part:02}"


def parse_wager(text: str, bankroll: int, limit: int = TABLE_LIMIT) -> int:
    """The cents that `text` wagers, or BadWager with the reason why it cannot."""
    plain = " ".join(text.translate(_PLAIN).lower().split())
    parts = _PARTS.fullmatch(_SHARES.get(plain, plain))
    number = _read_number(parts["number"]) if parts else None
    marks = _read_marks(parts["before"], parts["after"]) if parts else None
    if number is None or marks is None:
        raise NotANumber(echo(text))

    (amount, places), (sign, unit) = number, marks
    if unit == "%":
        share = sign * amount * bankroll // 100
        return check_wager(min(share, limit) if amount <= 100 else share, bankroll, limit)
    cents = sign * amount * _CENTS_PER[unit]
    # "1.000" is a thousand to some people, so it must not pass as one dollar.
    if cents >= 0 and (cents.denominator != 1 or (places > 2 and not unit)):
        raise TooManyDecimals
    return check_wager(int(cents), bankroll, limit)


def check_wager(cents: int, bankroll: int, limit: int = TABLE_LIMIT) -> int:
    if cents <= 0:
        raise NotPositive
    if cents > bankroll:
        raise ExceedsFunds(bankroll)
    if cents > limit:
        raise OverTableLimit(limit)
    return cents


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
    unit = "%" if "%" in shape else match["unit"] or match["unit2"] or ""
    return -1 if match["sign"] == "-" else 1, unit
