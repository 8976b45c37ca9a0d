"""What this feature brings."""

from bot.features.blackjack.cog import Blackjack
from bot.features.blackjack.drill import BlackjackDrill
from bot.features.blackjack.help import BlackjackHelp
from bot.features.blackjack.profile import BlackjackSection
from bot.features.blackjack.review import BlackjackReviews
from bot.features.blackjack.screens import GAME
from bot.framework.features import Feature

FEATURE = Feature(
    Blackjack,
    help=[BlackjackHelp()],
    modes=[GAME],
    reviews=[BlackjackReviews()],
    drills=[BlackjackDrill()],
    profile=[BlackjackSection()],
)
