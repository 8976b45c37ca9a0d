"""What this feature brings."""

from bot.features.servers.cog import Servers
from bot.features.servers.help import ServerHelp
from bot.framework.features import Feature

FEATURE = Feature(Servers, help=[ServerHelp()])
