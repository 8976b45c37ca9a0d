"""No text skips translation, and no message escapes these tests."""

import json
import re
import sys
from contextvars import copy_context
from pathlib import Path

from bot.framework.languages import language_name, languages
from core.translation import translations
from tests.languages.catalogues import template
from tests.languages.pseudo import LOOKED_UP, Pseudo
from tests.languages.reading import shown, texts
from tests.languages.samples import payload, samples
from tests.languages.tour import Tour

PSEUDO = [sys.executable, "-P", str(Path(__file__).with_name("pseudo.py")), "run"]
# Timestamps and mentions, links, commands, hashes, cards, the mark of a bust line, the letters of a
# duel's players, a language's own name, and the command that checks a shuffle.
NEVER_TRANSLATED = re.compile(
    r"<[^>]+>|https?://\S+|/[a-z]+|\b[0-9a-f]{64}\b|\b[AJQK\d]+[CDHS]\b|"
    r"\b[ABJQKX]\b|Deutsch|twentyone verify.*"
)


def sampled(pseudo):
    translations.set(pseudo)
    return list(texts([payload(sample) for sample in samples()]))


def untranslated(read):
    lines = {line for text in read for line in text.split("\n")}
    return sorted(each for each in lines if re.search("[A-Za-z]", NEVER_TRANSLATED.sub("", each)))


def marked():
    return {(m.context, m.id[0] if m.pluralizable else m.id) for m in template() if m.id}


async def test_every_message_is_shown_and_no_text_skips_translation(discord, make_bot):
    tour, pseudo = Tour(discord, "de"), Pseudo()
    bot = await make_bot(command=PSEUDO).start()
    read = [text for answer in await tour.run() for text in shown(answer)]
    await bot.stop()
    assert "Traceback" not in bot.log
    read += copy_context().run(sampled, pseudo)
    assert untranslated(read) == []

    in_tour = json.loads((bot.folder / LOOKED_UP).read_text(encoding="utf-8"))
    looked_up, messages = pseudo.looked_up | set(map(tuple, in_tour)), marked()
    names = {(None, language_name(code)) for code in languages()}  # choices of /server language
    assert looked_up - names - messages == set(), "No catalogue has these. Mark them with N_."
    assert messages - looked_up == set(), "Show these in tour.py or in samples/."
