"""Why an export or a fresh start is refused."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.players.refusals import BeingDeleted, DeletedDuringExport, ExportUnderWay, NothingToExport

add_wordings(
    {
        NothingToExport: N_("Nothing is stored about you, so there is nothing to export."),
        ExportUnderWay: N_("Your export is being prepared. Wait for that one to arrive."),
        BeingDeleted: N_(
            "Your data is still being deleted. You can start afresh in a few minutes."
        ),
        DeletedDuringExport: N_("Your data was deleted during the export."),
    }
)
