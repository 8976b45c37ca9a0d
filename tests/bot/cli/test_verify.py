import hashlib

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from core.shuffle import shuffle

SECRET = bytes(range(32))
HEX = SECRET.hex()


def verify(*arguments):
    return CliRunner().invoke(app, ["verify", *arguments])


@pytest.mark.parametrize(
    "arguments",
    [
        [HEX, "lucky"],
        [HEX, "--phrase", "lucky"],
        ["--secret", HEX, "lucky"],
        ["--phrase", "lucky", "--secret", HEX],
        [f"Secret: `{HEX[:32].upper()}\n{HEX[32:]}` ", "lucky"],
    ],
)
def test_it_prints_the_fingerprint_and_the_deck(arguments):
    result = verify(*arguments)
    assert result.exit_code == 0
    assert f"Fingerprint: {hashlib.sha256(SECRET).hexdigest()}\n" in result.output
    assert "\n5D 9D QD QS 5H 7H 4C 2H " in result.output


@pytest.mark.parametrize("phrase", ["", " spaced ", "||", "żółw 🂡", "|".join(["x" * 64] * 7)])
def test_the_phrase_is_used_exactly_as_given(phrase):
    assert f"\n{shuffle(SECRET, phrase)}\n" in verify(HEX, phrase).output


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ([], "Give the game's secret"),
        ([HEX[:-1]], "this has 63"),
        ([HEX + "00"], "this has 66"),
        (["lucky", HEX], "this has 'l'"),
        ([HEX, "\udcff"], "not valid text"),
        ([HEX, "a", "--phrase", "b"], "at most one phrase"),
    ],
)
def test_bad_input_is_explained(arguments, error):
    result = verify(*arguments)
    assert result.exit_code != 0
    assert error in result.stderr
