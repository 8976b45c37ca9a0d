import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.framework import markup

HOSTILE = [
    "_a_",
    "**b",
    "[x](https://a.com)",
    "```@everyone",
    "<@123>",
    "~~a~~ ||b||",
    "a\\",
    "# a",
]


def rendered(text):
    """The text that a reader sees, and any formatting other than inline code."""
    (line,) = MarkdownIt().enable("strikethrough").parseInline(text)
    formats = {token.type for token in line.children} - {"text", "text_special", "code_inline"}
    return "".join(token.content for token in line.children), formats


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_shows_as_text(name):
    shown, formats = rendered(markup.name(name))
    assert (shown.replace("\u200b", ""), formats) == (name, set())


@pytest.mark.parametrize("bait", ["@everyone", "@here", "<@1>", "https://a.com", "discord.gg/a"])
def test_nothing_is_left_to_ping_or_link(bait):
    assert bait not in markup.name(bait)


def test_a_name_cannot_disturb_its_line():
    assert markup.name("שלום") == "\u2068שלום\u2069"
    assert markup.name("\u202eab\ncd\u2069") == "ab cd"
    assert markup.name("x" * 99) == "x" * 19 + "…"
    assert markup.name("a" + "\u0301" * 30) == "a\u0301\u0301"
    assert markup.name("\u200b") == "Unnamed"


@given(st.text("ab *_`\\[]<>@:/|&;#", min_size=1).filter(lambda text: text == text.strip()))
def test_a_phrase_reads_back_exactly(phrase):
    assert rendered(markup.verbatim(phrase)) == (phrase, set())


@pytest.mark.parametrize(
    "blank",
    ["\u3164", "\u115f\u1160", "\uffa0 \u2800", "\u034f", "\ufe0f\u200d", "\u17b4", "\u200b"],
)
def test_a_name_that_draws_nothing_gets_the_fallback(blank):
    assert markup.name(blank * 3) == "Unnamed"


def test_blanks_do_not_push_a_name_out_of_sight():
    assert markup.name("\u3164" * 30 + "한글") == "한글"


def test_a_long_hand_is_folded_to_fit_the_narrowest_phone():
    short, long = "You     2C 2D 2H 10S (16)", "You     2C 2D 2H 2S 3C 10S (21)"
    assert markup.wrapped(short, 8) == short
    assert markup.wrapped(long, 8) == "You     2C 2D 2H 2S 3C\n        10S (21)"


SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", ["علی\u200cرضا", f"Mo {SCOTLAND}", "\U0001fa77", "👩\u200d🚀 Val"])
def test_a_name_keeps_what_shapes_its_letters_and_emoji(name):
    assert markup.name(name).strip("\u2068\u2069") == name


def test_a_name_is_not_cut_inside_a_flag():
    assert markup.name("x" * 15 + SCOTLAND) == "x" * 15 + "…"
