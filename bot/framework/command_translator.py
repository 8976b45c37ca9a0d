"""Translating what Discord shows of the commands. Names and option values stay in English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.framework.languages import catalogue, language_for

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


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
