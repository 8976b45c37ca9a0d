"""Each refusal and notice."""

from dataclasses import fields, is_dataclass

from bot.features import wagers
from bot.framework import notices
from core.cards import Card
from core.errors import Unavailable
from core.money import ExceedsFunds, NotANumber, NotPositive
from core.play.games import Note
from tests.largest import ID, WAGER
from tests.refusals import causes

FIELDS = {"typed": "ж" * 40, "card": Card.parse("10H"), "wait": 3_660}


def every_cause():
    for cause in causes():
        names = [field.name for field in fields(cause)] if is_dataclass(cause) else []
        yield notices.refusal(cause(*(FIELDS.get(name, WAGER) for name in names)))


def advice_on_wagers():
    yield from map(wagers.refused, (NotANumber("", WAGER), NotPositive(1, 1), ExceedsFunds(0)))


def other_notices():
    yield from map(notices.footnote, Note)
    yield from (notices.unknown(), notices.fault(), notices.go_to_card_room(ID))
    for maybe_saved in (True, False):
        yield notices.outage(Unavailable("locked", maybe_saved=maybe_saved))
