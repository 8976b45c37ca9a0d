"""Characters that Python counts as printable, but that draw nothing."""

import re
import unicodedata

# Hangul fillers, the empty Braille cell and the null notehead: gaps that are not spaces.
BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")


def is_visible(text: str) -> bool:
    """Whether it has anything but blanks, spaces, controls and marks with nothing to sit on."""
    return any(unicodedata.category(char)[0] not in "CMZ" for char in BLANKS.sub("", text))
