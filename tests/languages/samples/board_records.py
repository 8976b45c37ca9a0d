"""An equalled best, a past daily deal, and a profile with unfinished boards."""

from dataclasses import replace

from bot.features.daily.screens import DailyScreens
from bot.features.solitaire.pages import SolitaireSection
from tests.languages.samples.players import ACCOUNT, POINTS, PROFILE
from tests.languages.samples.solitaire import FULL
from tests.largest import layout


def a_past_deal():
    yield DailyScreens().board(layout(FULL, score=31, equals_best=True, is_past=True))


def unfinished():
    for count in (1, 10**5):
        found = replace(PROFILE, account=replace(ACCOUNT, solitaire_unfinished=count))
        yield SolitaireSection().section(found, POINTS).text
