"""Other people's text: telling what in it shows, and quoting it back."""

import re
import unicodedata

# Hangul fillers, the empty Braille cell and the null notehead: gaps that are not spaces.
BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")

# Unseen themselves, they shape their neighbours: the joiners, and the tags that spell a flag.
SHAPING = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))

# Control characters, line breaks, half of a pair, and marks that reverse the text after them.
_DISRUPTIVE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_printable(char: str) -> bool:
    """Python's Unicode is older than a phone's, so any unknown emoji or letter counts too."""
    return char.isprintable() or (
        unicodedata.category(char) == "Cn" and 0xFFFF < ord(char) < 0x40000
    )


def is_visible(text: str) -> bool:
    """Whether it has anything besides blanks, spaces, control characters and combining marks."""
    shown = filter(is_printable, BLANKS.sub("", text))
    return any(unicodedata.category(char)[0] not in "MZ" for char in shown)


def is_one_line(text: str) -> bool:
    return is_visible(text) and not _DISRUPTIVE.search(text)


def is_written(char: str) -> bool:
    return is_printable(char) or char in SHAPING


def one_line(text: str, limit: int = 40) -> str:
    """A name as it was written, for a place with no formatting."""
    return "".join(char if is_written(char) else " " for char in text).strip()[:limit]


def echo(text: str, limit: int = 40) -> str:
    """Someone's own text, cut to one short printable line so that it can be quoted back."""
    line = "".join(char if char.isprintable() else " " for char in text).strip()
    return line[:limit]
