"""Why a phrase, an export or a fresh start is refused."""

from dataclasses import dataclass

from core.errors import Refusal
from core.translation import N_


@dataclass(eq=False)
class PhraseTooLong(Refusal):
    limit: int
    length: int
    _sentence = N_("A phrase has at most {limit} characters, not {length}.")


class PhraseInvisible(Refusal):
    _sentence = N_("A phrase cannot hold invisible characters: nobody could type it again.")


class NothingToExport(Refusal):
    _sentence = N_("Nothing is stored about you, so there is nothing to export.")


class DeletedDuringExport(Refusal):
    _sentence = N_("Your data was deleted during the export.")


class ExportUnderWay(Refusal):
    _sentence = N_("Your export is being prepared. Wait for that one to arrive.")


class BeingDeleted(Refusal):
    _sentence = N_("Your data is still being deleted. You can start afresh in a few minutes.")
