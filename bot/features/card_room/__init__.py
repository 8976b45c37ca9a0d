"""A server's card room: its channel and language, its announcements and its prize."""

from bot.features.card_room.cog import CardRoomCog
from bot.framework.features import Feature

FEATURE = Feature(CardRoomCog)
