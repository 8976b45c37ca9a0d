"""The bot in a language with no Latin letters, where any that remain have skipped translation."""

import re
import runpy
from gettext import NullTranslations
from pathlib import Path


def blot(text):
    return re.sub(r"(\{[^}]*\})|[A-Za-z]", lambda found: found[1] or "ж", text)


class Pseudo(NullTranslations):
    def gettext(self, message):
        return blot(message)

    def pgettext(self, context, message):
        return blot(message)

    def ngettext(self, singular, plural, number):
        return blot(plural)


if __name__ == "__main__":
    from bot.framework import languages

    real = languages.catalogue
    languages.catalogue = lambda code: Pseudo() if code == "de" else real(code)
    runpy.run_path(str(Path(__file__).parents[1] / "loopback/launcher.py"), run_name="__main__")
