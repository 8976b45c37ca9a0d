"""Every screen, through the real process. The fake Discord fails any that breaks a limit."""

import pytest
from discord import Locale

from bot.framework.languages import ENGLISH, language_for, languages, speaking
from core.translation import _
from tests.languages.reading import shown
from tests.languages.tour import Tour
from tests.loopback import SERVER

TRANSLATED = {each.value for each in Locale if language_for(each) != ENGLISH}
ONE_EACH = {language_for(locale): locale for locale in sorted(TRANSLATED)}


def test_each_catalogue_is_named_for_a_locale_of_discords():
    assert sorted(ONE_EACH) == languages()[1:]


@pytest.mark.parametrize("locale", ["en-US", *ONE_EACH.values()])
async def test_every_screen_is_within_discords_limits(discord, make_bot, locale):
    tour = Tour(discord, locale)
    bot = await make_bot().start()
    answers = await tour.run()
    is_english = any("Bankroll $20.00" in text for answer in answers for text in shown(answer))
    assert is_english == (locale == "en-US")
    assert discord.violations == []
    assert "Traceback" not in bot.log


async def test_own_screens_follow_the_player_and_shared_ones_the_server(discord, make_bot):
    await make_bot().start()
    guild, alice = discord.guild(), discord.user("alice", locale="de")
    guild.give(alice, guild.add_role("Managers", manage_guild=True))

    def said(locale, message):
        with speaking(locale):
            return _(message)

    assert said("de", "Play Solitaire") in (await alice.slash("help")).message.labels
    assert "Accept" in (await alice.slash("duel")).message.labels
    await alice.slash("server language", language="fr")
    assert said("fr", "Join") in (await alice.slash("table")).message.labels
    assert "Hold" in (await discord.user("yui", locale="xx").slash("21", wager="1")).message.labels


async def test_descriptions_and_choices_are_translated_and_names_are_not(discord, make_bot):
    await make_bot().start()
    commands = discord.offered(SERVER)
    for part in (each for each in parts_of(commands) if each.get("description")):
        translated = part["description_localizations"]
        assert translated.keys() == TRANSLATED, part["name"]
        assert all(len(text) <= 100 for text in translated.values()), translated
        assert not part.get("name_localizations")
    (leaderboard,) = (command for command in commands if command["name"] == "leaderboard")
    streak = leaderboard["options"][0]["choices"][1]
    assert (streak["value"], "de" in streak["name_localizations"]) == ("streak", True)


def parts_of(commands):
    for command in commands:
        yield command
        yield from parts_of(command.get("options", []))
