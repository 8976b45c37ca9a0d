"""Blackjack Solitaire."""

from bot.features.solitaire.coaching import BoardReviews, SolitaireDrill
from bot.features.solitaire.cog import SolitaireCog
from bot.features.solitaire.pages import (
    SolitaireHelp,
    SolitaireHome,
    SolitaireLeaderboard,
    SolitaireSection,
)
from bot.features.solitaire.screens import SolitairePresenter
from bot.framework.features import Feature
from core.modes.solitaire import MODE

FEATURE = Feature(
    SolitaireCog,
    home=[SolitaireHome()],
    help=[SolitaireHelp()],
    modes=[SolitairePresenter()],
    reviews=[BoardReviews(MODE)],
    drills=[SolitaireDrill()],
    leaderboards=[SolitaireLeaderboard()],
    profile=[SolitaireSection()],
)
