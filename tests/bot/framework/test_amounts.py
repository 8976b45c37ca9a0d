import pytest

from bot.features import wagers
from bot.framework.amounts import in_english
from bot.framework.languages import languages, speaking
from core.money import NotANumber, TooManyDecimals, parse_wager
from core.players.bank import Funds

BANKROLL = 8_000_000
TYPED = {
    "de": {
        100_000: ["1.000", "$1.000", "1.000 Dollar", "1.000,00", "1,000", "1 Tsd."],
        BANKROLL: ["alles", "Alles!", "ALLES", "all", "100 Prozent"],
        BANKROLL // 2: ["Hälfte", "haelfte", "halfte", "Ha\u0308lfte", "die Hälfte", "half"],
        150_000: ["1.500", "1.5k", "1.500k"],
        250: ["2.50", "2,50", "250 Cent"],
    },
    "es-ES": {
        100_000: ["1.000", "1 mil", "1.000 dólares"],
        BANKROLL: ["todo"],
        50: ["50 centavos"],
    },
    "es-419": {100_000: ["1.000", "1,000"], BANKROLL // 2: ["mitad", "la mitad", "50 por ciento"]},
    "pt-BR": {1_000_000: ["10.000", "10 mil"], BANKROLL: ["tudo", "máximo", "Máx."]},
    "fr": {100_000: ["1 000", "1.000"], BANKROLL: ["tout", "tapis"], BANKROLL // 2: ["moitie"]},
    "it": {100_000: ["1.000"]},
}


def wager(text, locale):
    with speaking(locale):
        return parse_wager(in_english(text, locale), BANKROLL)


@pytest.mark.parametrize("locale", TYPED)
def test_a_languages_own_words_and_separators(locale):
    for cents, texts in TYPED[locale].items():
        assert {text: wager(text, locale) for text in texts} == dict.fromkeys(texts, cents)


@pytest.mark.parametrize("code", languages())
def test_each_button_can_be_typed_whole_or_by_its_word(code):
    with speaking(code):
        offered = wagers.suggestions(Funds(1, 0, BANKROLL, 0, 10**9, 0, {}), "")
    for (label, _), cents in zip(offered[-2:], (BANKROLL // 2, BANKROLL), strict=True):
        assert wager(label, code) == wager(label.split()[0], code) == cents


@pytest.mark.parametrize(("text", "locale"), [("1.000", "en-US"), ("1.000", "ja"), ("0.001", "de")])
def test_three_decimals_are_not_guessed_at(text, locale):
    with pytest.raises(TooManyDecimals):
        wager(text, locale)


def test_what_is_no_amount_is_quoted_as_it_was_typed():
    with pytest.raises(NotANumber, match="Fast alles"):
        wager("Fast alles", "de")


@pytest.mark.parametrize(
    ("text", "locale"), [("Hälfte von $10", "de"), ("la mitad de $10", "es-ES")]
)
def test_a_share_of_an_amount_is_not_taken_for_that_amount(text, locale):
    with pytest.raises(NotANumber):
        wager(text, locale)


def test_a_locale_that_is_unknown_reads_as_english():
    assert wager("2.50", "xx") == 250
