"""Every screen, through the real process. The fake Discord fails any that breaks a limit."""

import re
import sys
from pathlib import Path

import pytest

from bot.framework.languages import speaking
from bot.framework.translation import _
from tests.languages.tour import Tour
from tests.loopback import SERVER

PSEUDO = [sys.executable, "-P", str(Path(__file__).with_name("pseudo.py")), "run"]
# Timestamps and mentions, links, commands, hashes, cards, the mark of a bust line, dates (which
# Babel writes), a language's own name, and the command that checks a shuffle.
NEVER_TRANSLATED = re.compile(
    r"<[^>]+>|https?://\S+|/[a-z]+|\b[0-9a-f]{64}\b|\b[AJQK\d]+[CDHS]\b|"
    r"\b[AJQKX]\b|\d+ \w+ \d{4}|Deutsch|twentyone verify.*"
)
TEXT_KEYS = ("content", "label", "placeholder", "description", "title", "name")


def texts(value):
    """All that a person can read in a payload."""
    if isinstance(value, dict):
        yield from (value[key] for key in TEXT_KEYS if isinstance(value.get(key), str))
        value = [each for key, each in value.items() if key not in ("file", "media")]
    if isinstance(value, list):
        for each in value:
            yield from texts(each)


def shown(answer):
    parts = [answer.message and answer.message.data["components"], answer.modal, answer.choices]
    return list(texts(parts))


async def test_no_text_skips_translation(discord, make_bot):
    tour = Tour(discord, "de")
    bot = await make_bot(command=PSEUDO).start()
    answers = await tour.run()
    lines = {line for answer in answers for text in shown(answer) for line in text.split("\n")}
    assert len(answers) > 200
    skipped = [line for line in lines if re.search("[A-Za-z]", NEVER_TRANSLATED.sub("", line))]
    assert not skipped, "\n".join(sorted(skipped))
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("locale", ["en-US", "es-419", "pt-BR", "fr", "de"])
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
    assert "Hold" in (await discord.user("yui", locale="ja").slash("21", wager="1")).message.labels


async def test_descriptions_and_choices_are_translated_and_names_are_not(discord, make_bot):
    await make_bot().start()
    commands = discord.offered(SERVER)
    for part in (each for each in parts_of(commands) if each.get("description")):
        translated = part["description_localizations"]
        assert translated.keys() == {"es-ES", "es-419", "pt-BR", "fr", "de"}, part["name"]
        assert all(len(text) <= 100 for text in translated.values()), translated
        assert not part.get("name_localizations")
    (leaderboard,) = (command for command in commands if command["name"] == "leaderboard")
    streak = leaderboard["options"][0]["choices"][1]
    assert (streak["value"], "de" in streak["name_localizations"]) == ("streak", True)


def parts_of(commands):
    for command in commands:
        yield command
        yield from parts_of(command.get("options", []))
