import pkgutil
from importlib import import_module

import pytest

import core
from bot.framework import notices
from bot.framework.discovery import feature_modules
from bot.framework.refusals import wording
from core.economy.refusals import MoneyInPlay, NotBroke, RebuyTooSoon
from core.errors import Refusal
from core.modes.daily.refusals import AttemptUsed
from core.modes.tables.refusals import AlreadySeated, NotHost
from core.modes.voiding import AlreadyOver
from core.servers.refusals import NoRoundsLeft


@pytest.fixture(autouse=True)
def wordings():
    feature_modules("refusals")


def causes(base):
    """The subclasses that are raised, as opposed to those that only group others."""
    for cause in base.__subclasses__():
        yield from causes(cause) if cause.__subclasses__() else [cause]


def test_every_cause_has_a_wording():
    for module in pkgutil.walk_packages(core.__path__, "core."):
        import_module(module.name)
    found = set(causes(Refusal))
    assert NotHost in found
    assert found - set(wording.registry) == {AlreadyOver}  # Only the operator's tools meet it.


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (MoneyInPlay(500, None), "You have $5.00 in play. Finish that first."),
        (NotBroke(250, 100, 61), "less than $1.00. Your next rebuy is possible <t:61:R>."),
        (RebuyTooSoon(60, 3_660), "Not yet. Your next rebuy is possible <t:3660:R>. Solitaire"),
        (AttemptUsed(7_200), "The next one opens <t:7200:R>."),
        (NoRoundsLeft(1, 900), "allows 1 round a day. You can play again <t:900:R>."),
        (AlreadySeated(500, True), "for $5.00. Leave first to change it."),
        (NotHost(60), "The table deals itself after 60 s."),
    ],
)
def test_a_wording_holds_the_refusals_values(refusal, words):
    assert words in notices.refusal(refusal).text
