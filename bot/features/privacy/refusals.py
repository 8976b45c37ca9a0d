"""Why an export is refused."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.players.refusals import DeletedDuringExport, NothingToExport

add_wordings(
    {
        NothingToExport: N_("Nothing is stored about you, so there is nothing to export."),
        DeletedDuringExport: N_("Your data was deleted during the export."),
    }
)
