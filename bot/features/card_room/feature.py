"""What this feature brings."""

from bot.features.card_room.cog import CardRoom
from bot.features.card_room.help import CardRoomHelp
from bot.features.card_room.leaderboards import WeeklyLeaderboard
from bot.framework.features import Feature

FEATURE = Feature(CardRoom, help=[CardRoomHelp()], leaderboards=[WeeklyLeaderboard()])
