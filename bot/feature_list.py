"""Every feature of the bot. The Game of 21 comes first, as it is where a newcomer starts."""

from bot.features.bank import feature as bank
from bot.features.blackjack import feature as blackjack
from bot.features.card_room import feature as card_room
from bot.features.daily import feature as daily
from bot.features.drills import feature as drills
from bot.features.duel import feature as duel
from bot.features.fairness import feature as fairness
from bot.features.help import feature as help
from bot.features.history import feature as history
from bot.features.privacy import feature as privacy
from bot.features.profiles import feature as profiles
from bot.features.rankings import feature as rankings
from bot.features.reviews import feature as reviews
from bot.features.servers import feature as servers
from bot.features.solitaire import feature as solitaire
from bot.features.solo21 import feature as solo21
from bot.features.tables import feature as tables
from bot.framework.features import Features

FEATURES = Features(
    [
        solo21.FEATURE,
        blackjack.FEATURE,
        solitaire.FEATURE,
        daily.FEATURE,
        tables.FEATURE,
        duel.FEATURE,
        bank.FEATURE,
        reviews.FEATURE,
        drills.FEATURE,
        rankings.FEATURE,
        profiles.FEATURE,
        history.FEATURE,
        fairness.FEATURE,
        privacy.FEATURE,
        card_room.FEATURE,
        servers.FEATURE,
        help.FEATURE,
    ]
)
