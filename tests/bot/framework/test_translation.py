from gettext import NullTranslations

import pytest

from bot.framework import notices
from core.runtime.backlog import Busy
from core.translation import _, ngettext, pgettext, translations


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"({message})"


def test_placeholders_are_filled_and_values_stay_text():
    assert _("Hello {name}", name="{name}") == "Hello {name}"
    assert pgettext("a move", "Hit on {tally}", tally=12) == "Hit on 12"


@pytest.mark.parametrize(("number", "text"), [(0, "0 wins"), (1, "1 win"), (1_200, "1,200 wins")])
def test_plurals(number, text):
    assert ngettext("{count} win", "{count} wins", number) == text


def test_text_is_translated_when_it_is_shown():
    token = translations.set(Bracketed())
    try:
        assert notices.refusal(Busy()).text.startswith("(The bot is busy")
    finally:
        translations.reset(token)
    assert notices.refusal(Busy()).text.startswith("The bot is busy")
