"""Other people's text: telling whether it shows, and quoting it back."""

import re
import unicodedata

# Hangul fillers, the empty Braille cell and the null notehead: gaps that are not spaces.
BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")


def is_visible(text: str) -> bool:
    """Whether it has anything besides blanks, spaces, control characters and combining marks."""
    return any(unicodedata.category(char)[0] not in "CMZ" for char in BLANKS.sub("", text))


def echo(text: str, limit: int = 40) -> str:
    """Someone's own text, cut to one short printable line so that it can be quoted back."""
    line = "".join(char if char.isprintable() else " " for char in text).strip()
    return line[:limit]
