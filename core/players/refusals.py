"""Why a phrase, an export or a fresh start is refused."""

from dataclasses import dataclass

from core.errors import Refusal


@dataclass(eq=False)
class PhraseTooLong(Refusal):
    limit: int
    length: int
    _sentence = "A phrase has at most {limit} characters, not {length}."


class PhraseInvisible(Refusal):
    _sentence = "A phrase cannot hold invisible characters."


class NothingToExport(Refusal):
    _sentence = "Nothing is stored about this player."


class DeletedDuringExport(Refusal):
    _sentence = "The data was deleted during the export."


class ExportUnderWay(Refusal):
    _sentence = "An export is already under way."


class BeingDeleted(Refusal):
    _sentence = "This player's data is still being deleted."
