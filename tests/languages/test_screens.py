"""Every screen, through the real process. The fake Discord fails any that breaks a limit."""

import re
import sys
from pathlib import Path

import pytest

from tests.languages.tour import Tour

PSEUDO = [sys.executable, "-P", str(Path(__file__).with_name("pseudo.py")), "run"]
# Timestamps and mentions, links, commands, hashes, cards, and the command that checks a shuffle.
NEVER_TRANSLATED = re.compile(
    r"<[^>]+>|https?://\S+|/[a-z]+|\b[0-9a-f]{64}\b|\b[AJQK\d]+[CDHS]\b|\b[AJQK]\b|twentyone verify.*"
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
    bot = await make_bot(command=PSEUDO).start()
    answers = await Tour(discord, "de").run()
    lines = {line for answer in answers for text in shown(answer) for line in text.split("\n")}
    assert len(answers) > 200
    assert [line for line in lines if re.search("[A-Za-z]", NEVER_TRANSLATED.sub("", line))] == []
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("locale", ["en-US", "es-419", "pt-BR", "fr", "de"])
async def test_every_screen_is_within_discords_limits(discord, make_bot, locale):
    bot = await make_bot().start()
    answers = await Tour(discord, locale).run()
    is_english = any("Bankroll $20.00" in text for answer in answers for text in shown(answer))
    assert is_english == (locale == "en-US")
    assert discord.violations == []
    assert "Traceback" not in bot.log
