"""What this feature brings."""

from bot.features.tables.cog import Tables
from bot.features.tables.help import TablesHelp
from bot.features.tables.presenter import TablePresenter
from bot.framework.features import Feature

FEATURE = Feature(Tables, help=[TablesHelp()], modes=[TablePresenter()])
