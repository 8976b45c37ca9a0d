"""What this feature brings."""

from bot.features.duel.cog import Duels
from bot.features.duel.help import DuelHelp
from bot.features.duel.leaderboards import RatingLeaderboard
from bot.features.duel.presenter import DuelPresenter
from bot.features.duel.profile import DuelSection
from bot.features.solitaire.review import BoardReviews
from bot.framework.features import Feature
from core.modes.duel import MODE

FEATURE = Feature(
    Duels,
    help=[DuelHelp()],
    modes=[DuelPresenter()],
    reviews=[BoardReviews(MODE)],
    leaderboards=[RatingLeaderboard()],
    profile=[DuelSection()],
)
