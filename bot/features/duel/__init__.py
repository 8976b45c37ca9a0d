"""Solitaire duels, and the players' ratings."""

from bot.features.duel.board import DuelPresenter
from bot.features.duel.cog import DuelsCog
from bot.features.duel.pages import DuelHelp, DuelHome, DuelSection, RatingLeaderboard
from bot.features.solitaire.coaching import BoardReviews
from bot.framework.features import Feature
from core.modes.duel import MODE

FEATURE = Feature(
    DuelsCog,
    home=[DuelHome()],
    help=[DuelHelp()],
    modes=[DuelPresenter()],
    reviews=[BoardReviews(MODE)],
    leaderboards=[RatingLeaderboard()],
    profile=[DuelSection()],
)
