"""Casino blackjack."""

from bot.features.blackjack.coaching import BlackjackDrill, BlackjackReviews
from bot.features.blackjack.cog import BlackjackCog
from bot.features.blackjack.pages import HOME, BlackjackHelp, BlackjackSection
from bot.features.blackjack.screens import GAME
from bot.framework.features import Feature

FEATURE = Feature(
    BlackjackCog,
    home=[HOME],
    help=[BlackjackHelp()],
    modes=[GAME],
    reviews=[BlackjackReviews()],
    drills=[BlackjackDrill()],
    profile=[BlackjackSection()],
)
