"""Solitaire against six computer players, and the ladder that they make."""

from bot.features.rivals.board import RivalPresenter
from bot.features.rivals.cog import RivalsCog
from bot.features.rivals.pages import RivalsHome, RivalsSection
from bot.features.solitaire.coaching import BoardReviews
from bot.framework.features import Feature
from core.modes.rivals import MODE

FEATURE = Feature(
    RivalsCog,
    home=[RivalsHome()],
    modes=[RivalPresenter()],
    reviews=[BoardReviews(MODE)],
    profile=[RivalsSection()],
)
