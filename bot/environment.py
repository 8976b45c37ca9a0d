"""Reading settings from the environment and a `.env` file, by the same rules for both."""

import codecs
import io
import os
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

from core.errors import SetupError

# Editors and file managers that hide extensions save `.env` under these names.
_MISNAMED = (".env.txt", ".env.env", ".env.rtf", "env", "env.txt")

# Curly quotes count too, because some editors put them in place of straight ones.
_QUOTED = re.compile(r"""(?:"(.*?)"|'(.*?)'|“(.*?)”|‘(.*?)’)\s*(?:#.*)?""", re.DOTALL)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_COMMENT_IN_TEXT = re.compile(r"(?:^|\s)#+(?:\s.*|$)")  # `#help` is a channel.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")  # They come along in copied text.


def read_values(path: Path, *, free_text: Collection[str]) -> dict[str, str]:
    """The values that are not empty, by lower-case name. The environment wins over the file."""
    typed = [*_read_file(path), *((name, text, False) for name, text in os.environ.items())]
    values = {}
    for name, text, was_quoted in typed:
        key, value = _INVISIBLE.sub("", name).lower(), _INVISIBLE.sub("", text).strip()
        if not was_quoted:
            value = _unquote(value, _COMMENT_IN_TEXT if key in free_text else _COMMENT)
        if value:
            values[key] = value
    return values


def misnamed_file(path: Path) -> Path | None:
    """A file that was probably meant to be `path`."""
    files = (path.with_name(name) for name in _MISNAMED)
    return next((file for file in files if file.is_file()), None)


def _unquote(text: str, comment: re.Pattern[str]) -> str:
    """Strip quotes and comments, which `docker --env-file` and Windows' `set` also leave in."""
    if quoted := _QUOTED.fullmatch(text):
        return "".join(quoted.groups("")).strip()
    return comment.sub("", text).strip()


def _read_file(path: Path) -> list[tuple[str, str, bool]]:
    """Each name, its value, and whether that was in quotes. A `$` stays as it was typed."""
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # Some people name a virtualenv `.env`.
        return []
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None

    entries = []
    for entry in parse_stream(io.StringIO(_decode(raw, path), newline=None)):
        text = entry.original.string  # It starts with any blank lines above the entry.
        if entry.error or (entry.key and entry.value is None):
            line = entry.original.line + text[: -len(text.lstrip())].count("\n")
            raise SetupError(
                f"Line {line} of {path} is not a setting. "
                "Write it as NAME=value, and close any quotes."
            )
        if entry.key:
            value = text.partition("=")[2].strip()
            # The parser undoes the escapes between quotes, but cuts any other value at a `#`.
            was_quoted = value.startswith(('"', "'"))
            entries.append((entry.key, (entry.value or "") if was_quoted else value, was_quoted))
    return entries


def _decode(raw: bytes, path: Path) -> str:
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise SetupError(f"Cannot read {path} as text. Save it with the UTF-8 encoding.")
    return text
