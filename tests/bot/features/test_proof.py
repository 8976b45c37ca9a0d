"""The screen that checks one shuffle."""

import re
import shlex

import pytest
from typer.testing import CliRunner

from bot.cli.main import app as cli
from bot.features.fairness import proof_screen
from core.play.modes import Proof
from core.shuffle import fingerprint, shuffle

SECRET = bytes(range(32))


def shown(phrase):
    return proof_screen("Table", Proof(fingerprint(SECRET), phrase, SECRET.hex(), None))


@pytest.mark.parametrize("phrase", ["", "|", "||", "-x", "--help", "it's $HOME; *", " é 名 "])
def test_the_command_gives_the_deck_that_is_shown(phrase):
    text = shown(phrase).text
    command = shlex.shlex(
        re.search("`(twentyone .*)`", text)[1], posix=True, punctuation_chars=True
    )
    command.whitespace_split = True
    deck = str(shuffle(SECRET, phrase))
    assert deck in CliRunner().invoke(cli, list(command)[1:]).stdout
    assert text.split("```")[1].split() == deck.split()


def test_a_command_too_long_for_a_message_comes_as_a_file():
    phrase = "|".join(["`" + "'" * 63] * 7)
    screen = shown(phrase)
    assert len(screen.text) < 3000
    assert shlex.split(screen.file[1].decode())[-1] == f"--phrase={phrase}"


def test_no_card_is_shown_before_the_secret():
    text = proof_screen("Table", Proof(fingerprint(SECRET), "", None, None)).text
    assert "```" not in text
    assert "revealed once it is over" in text


@pytest.mark.parametrize("phrase", ["\U0001fa77", "می\u200cخواهم"])
async def test_a_phrase_may_be_a_new_emoji_or_in_persian(alice, phrase):
    assert phrase in (await alice.slash("fairness", phrase=phrase)).text
