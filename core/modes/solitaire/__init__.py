"""Blackjack Solitaire. Other modes that are played on its board are played through here too."""

from core.modes.solitaire.mode import (
    MODE,
    SOLITAIRE,
    TOPIC,
    check_figures,
    count_unfinished,
    latest_scores,
)
from core.modes.solitaire.progress import TRACKS, cards_placed, latest_losses
from core.modes.solitaire.use_cases import Layout, deal, give_up, hint, layout, look, place
from core.play.features import Feature

__all__ = [
    "FEATURE",
    "MODE",
    "TOPIC",
    "Layout",
    "cards_placed",
    "deal",
    "give_up",
    "hint",
    "latest_losses",
    "latest_scores",
    "layout",
    "look",
    "place",
]

FEATURE = Feature(
    "solitaire",
    modes=[MODE],
    leaderboards=[SOLITAIRE],
    tracks=TRACKS,
    audits=[check_figures],
    on_game_end=count_unfinished,
)
