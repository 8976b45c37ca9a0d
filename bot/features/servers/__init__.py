"""/server: what a server's managers decide. Other features add to it through `group`."""

from bot.features.servers.cog import ServerHelp, SettingsCog
from bot.framework.features import Feature

FEATURE = Feature(SettingsCog, help=[ServerHelp()])
