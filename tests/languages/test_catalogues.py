"""The translations keep up with the source."""

import re
from datetime import date
from string import Formatter

import pytest
from babel.dates import format_date

from bot.framework.languages import language_for, languages, speaking
from bot.framework.markup import average_points, day
from core.translation import ngettext
from tests.languages.catalogues import load, strings, template

TRANSLATED = languages()[1:]


@pytest.fixture(scope="module")
def source():
    return {(message.context, message.id) for message in template() if message.id}


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def fixed_parts(text):
    """Commands, and the marks of bold text and code."""
    return set(re.findall(r"(?<![\w/])/[a-z0-9]+", text)), text.count("**"), text.count("`")


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_missing_or_stale(code, source):
    messages = [message for message in load(code) if message.id]
    assert {(each.context, each.id) for each in messages} == source, "Run: make translations"
    assert [each.id for each in messages if each.fuzzy or not all(strings(each))] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_placeholders_commands_and_markup_are_kept(code):
    catalogue = load(code)
    for message in (each for each in catalogue if each.id):
        english = message.id[-1] if message.pluralizable else message.id
        assert len(strings(message)) == (catalogue.num_plurals if message.pluralizable else 1)
        for text in strings(message):
            assert placeholders(text) == placeholders(english), text
            assert fixed_parts(text) == fixed_parts(english), text


def test_a_locale_picks_its_language_or_else_english():
    locales = ["es-ES", "es-419", "pt-BR", "fr", "de", "en-GB", "xx", None]
    assert list(map(language_for, locales)) == ["es", "es", "pt_BR", "fr", "de", "en", "en", "en"]


@pytest.mark.parametrize(("locale", "is_singular"), [("fr", True), ("pt-BR", True), ("de", False)])
def test_zero_follows_each_languages_plural_rule(locale, is_singular):
    with speaking(locale):
        zero, one = (ngettext("{count} win", "{count} wins", count)[1:] for count in (0, 1))
    assert (zero == one) == is_singular


@pytest.mark.parametrize(
    ("locale", "value", "said"),
    [("fr", 1.5, "1.5 point"), ("fr", 1.96, "2.0 points"), ("de", 1.5, "1.5 Punkte")],
)
def test_a_decimal_follows_each_languages_plural_rule(locale, value, said):
    with speaking(locale):
        assert average_points(value) == said


@pytest.mark.parametrize("code", ["en", "de", "es", "fr", "pt_BR"])
def test_dates_have_each_languages_usual_months(code):
    pattern = "d. MMM y" if code == "de" else "d MMM y"
    dates = [date(2026, month, 5) for month in range(1, 13)]
    with speaking(code):
        assert list(map(day, dates)) == [format_date(each, pattern, code) for each in dates]
