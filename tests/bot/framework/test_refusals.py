import pytest

from bot.framework import notices
from core.modes.daily.use_cases import AttemptUsed
from core.modes.tables.use_cases import AlreadySeated, NotHost
from core.players.bank import MoneyInPlay, NotBroke, RebuyTooSoon
from core.servers.gate import NoRoundsLeft
from tests.refusals import causes


def test_every_cause_has_a_wording():
    found = set(causes())
    assert NotHost in found
    assert [each for each in found if not each._sentence and "__str__" not in vars(each)] == []


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (MoneyInPlay(500, None), "You have $5.00 in play. Finish that first."),
        (NotBroke(250, 100, 61), "less than $1.00. Your next rebuy is possible <t:61:R>."),
        (RebuyTooSoon(3_660), "Not yet. Your next rebuy is possible <t:3660:R>. Solitaire"),
        (AttemptUsed(7_200), "The next one opens <t:7200:R>."),
        (NoRoundsLeft(1, 900), "allows 1 round a day. You can play again <t:900:R>."),
        (AlreadySeated(500, True), "for $5.00. Leave first to change it."),
        (NotHost(60), "The table deals itself after 60 s."),
    ],
)
def test_a_wording_holds_the_refusals_values(refusal, words):
    assert words in notices.refusal(refusal).text
