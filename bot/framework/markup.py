"""Discord's markdown, and keeping other people's text out of it."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from datetime import UTC, date, datetime

from babel.dates import format_date

from core.text import BLANKS, is_visible, is_written
from core.translation import _, current_language, ngettext

WIDTH = 28  # columns of a code block that fit on most phones
NARROW_WIDTH = 23  # columns that fit inside a frame on the narrowest phones
NAME_LIMIT = 20

_SPECIAL = re.compile(r"[\\*_~`|\[\]<>#]")
# A zero-width space here stops a mention, a link or an invite from being recognised.
_LINKING = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[A-Za-z]{2,}/)")
_CUT_FLAG = re.compile("\N{WAVING BLACK FLAG}[\U000e0020-\U000e007e]*$")
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


# Escaping


def plain(text: str) -> str:
    """Escape text so that it shows literally, with no formatting, links or pings."""
    return _LINKING.sub("\N{ZERO WIDTH SPACE}", _SPECIAL.sub(r"\\\g<0>", text))


def verbatim(text: str) -> str:
    """Escape one line without adding invisible characters, so that it can be copied exactly."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text) if "`" in text else f"`{text}`"


def name(text: str) -> str:
    """A person's name, short and unable to disturb the lines around it."""
    kept, marks = [], 0
    for char in " ".join(BLANKS.sub(" ", text).split()):
        marks = marks + 1 if unicodedata.category(char) in ("Mn", "Me") else 0
        if is_written(char) and marks <= 2:
            kept.append(char)
    short = "".join(kept).strip(" " + _JOINERS)
    if not is_visible(short):
        return _("Unnamed")
    if len(short) > NAME_LIMIT:
        short = _CUT_FLAG.sub("", short[: NAME_LIMIT - 1]).rstrip() + "…"
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in short):
        return f"\N{FIRST STRONG ISOLATE}{plain(short)}\N{POP DIRECTIONAL ISOLATE}"
    return plain(short)


# Layout


def lines(*parts: str | None) -> str:
    """The parts, one to a line. None leaves no line; an empty string leaves a blank one."""
    return "\n".join(part for part in parts if part is not None)


def sentences(*parts: str | None) -> str:
    """Whole sentences on one line. None is left out."""
    return " ".join(part for part in parts if part)


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None


def block(*parts: str) -> str:
    return "\n".join(("```", *parts, "```"))


def wrapped(line: str, indent: int) -> str:
    """Wrap a long line narrowly enough that no phone wraps it again."""
    if len(line) <= WIDTH:
        return line
    return textwrap.fill(line, NARROW_WIDTH, subsequent_indent=" " * indent)


def figures(rows: Sequence[tuple[str, str]]) -> str:
    """A block of labels on the left and values on the right."""
    width = max(len(label) + len(value) for label, value in rows) + 2
    return block(*(label + value.rjust(width - len(label)) for label, value in rows))


# Numbers


def number(value: int) -> str:
    return f"{value:,}"


def tenths(value: float) -> str:
    return f"{value:.1f}"


def chance(fraction: float) -> str:
    """From 0 to 1, as a whole percentage."""
    return f"{fraction:.0%}"


def percent(hundredths: int) -> str:
    """Halves round up, as the input was rounded down: 42 of 51 is 8235, and shows as 82.4%."""
    return f"{(hundredths + 5) // 10 / 10:.1f}%"


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def average_points(value: float) -> str:
    """To a tenth. Some languages take the singular below 2, so the whole part picks the form."""
    value = round(value, 1)
    # Translators: the first form is for a decimal whose whole part is singular, such as 1.5.
    return ngettext("{decimal} points", "{decimal} points", int(value), decimal=tenths(value))


# Times and channels


def countdown(unix_time: int | None) -> str:
    """Discord shows this as `in 2 minutes`, in each reader's language."""
    return f"<t:{unix_time}:R>"


def day(when: date | int) -> str:
    """`25 Dec 2026`, for a date or a Unix time."""
    when = datetime.fromtimestamp(when, UTC) if isinstance(when, int) else when
    month = format_date(when, "MMM", locale=current_language())
    return _("{day} {month} {year}", day=when.day, month=month, year=when.year)


def moment(unix_time: int) -> str:
    """A date and time, which Discord shows in each reader's own time zone."""
    return f"<t:{unix_time}:f>"


def time_of_day(unix_time: int) -> str:
    return f"<t:{unix_time}:t>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"
