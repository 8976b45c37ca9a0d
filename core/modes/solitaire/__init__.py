"""Blackjack Solitaire. Other modes that are played on its board are played through here too."""

from core.modes.features import Feature
from core.modes.solitaire import audit
from core.modes.solitaire.leaderboards import SOLITAIRE
from core.modes.solitaire.mode import MODE, TOPIC
from core.modes.solitaire.profile import latest_scores
from core.modes.solitaire.use_cases import Layout, deal, give_up, hint, layout, look, place

__all__ = [
    "FEATURE",
    "MODE",
    "TOPIC",
    "Layout",
    "deal",
    "give_up",
    "hint",
    "latest_scores",
    "layout",
    "look",
    "place",
]


FEATURE = Feature("solitaire", modes=[MODE], leaderboards=[SOLITAIRE], audits=[audit.check])
