"""The Game of 21 at a shared table."""

from bot.features.tables.cog import TablesCog
from bot.features.tables.pages import TablePresenter, TablesHelp, TablesHome
from bot.framework.features import Feature

FEATURE = Feature(TablesCog, home=[TablesHome()], help=[TablesHelp()], modes=[TablePresenter()])
