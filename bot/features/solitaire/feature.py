"""What this feature brings."""

from bot.features.solitaire.cog import Solitaire
from bot.features.solitaire.drill import SolitaireDrill
from bot.features.solitaire.help import SolitaireHelp
from bot.features.solitaire.leaderboards import SolitaireLeaderboard
from bot.features.solitaire.presenter import SolitairePresenter
from bot.features.solitaire.profile import SolitaireSection
from bot.features.solitaire.review import BoardReviews
from bot.framework.features import Feature
from core.modes.solitaire import MODE

FEATURE = Feature(
    Solitaire,
    help=[SolitaireHelp()],
    modes=[SolitairePresenter()],
    reviews=[BoardReviews(MODE)],
    drills=[SolitaireDrill()],
    leaderboards=[SolitaireLeaderboard()],
    profile=[SolitaireSection()],
)
