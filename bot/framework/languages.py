"""The available languages, and switching between them. Each is a `.po` file in `bot/locales`."""

import io
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

import discord
from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from discord import app_commands

from core.translation import translations

ENGLISH = "en"
LOCALES = files("bot") / "locales"

_TRANSLATED = (
    app_commands.TranslationContextLocation.command_description,
    app_commands.TranslationContextLocation.group_description,
    app_commands.TranslationContextLocation.parameter_description,
    app_commands.TranslationContextLocation.choice_name,
)


@cache
def languages() -> list[str]:
    """The language codes, such as `de` and `pt_BR`, with English first."""
    names = (file.name for file in LOCALES.iterdir())
    return [ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))]


def language_name(code: str) -> str:
    """The language's name in that language, capitalised."""
    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


@cache
def language_for(locale: Hashable) -> str:
    """The language for a Discord locale such as `es-419`, or for one of our codes."""
    code = str(locale).replace("-", "_")
    return next((each for each in (code, code.split("_")[0]) if each in languages()), ENGLISH)


@cache
def catalogue(code: str) -> NullTranslations:
    """Compiled when first needed, so that a checkout, a wheel and a git URL need no build step."""
    if code == ENGLISH:
        return NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


@contextmanager
def speaking(locale: Hashable) -> Iterator[None]:
    """Translate text made inside the block into this locale's language, or else English."""
    token = translations.set(catalogue(language_for(locale)))
    try:
        yield
    finally:
        translations.reset(token)


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        text = catalogue(language_for(locale)).gettext(string.message)
        return None if text == string.message else text
