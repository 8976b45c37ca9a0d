"""The bot in a language with no Latin letters, where any that remain have skipped translation."""

import json
import re
import runpy
from gettext import NullTranslations
from pathlib import Path

LOOKED_UP = "looked-up.json"  # what the bot leaves in its folder when it stops


def blot(text):
    return re.sub(r"(\{[^}]*\})|[A-Za-z]", lambda found: found[1] or "ж", text)


class Pseudo(NullTranslations):
    def __init__(self):
        super().__init__()
        self.looked_up = set()  # each message's context and singular

    def info(self):
        return {"language": "ru"}  # Babel then writes its months in Cyrillic too.

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        self.looked_up.add((context, message))
        return blot(message)

    def ngettext(self, singular, plural, number):
        self.looked_up.add((None, singular))
        return blot(plural)


if __name__ == "__main__":
    from bot.framework import languages

    real, pseudo = languages.catalogue, Pseudo()
    languages.catalogue = lambda code: pseudo if code == "de" else real(code)
    try:
        runpy.run_path(str(Path(__file__).parents[1] / "loopback/launcher.py"), run_name="__main__")
    finally:
        Path(LOOKED_UP).write_text(json.dumps(list(pseudo.looked_up)), encoding="utf-8")
