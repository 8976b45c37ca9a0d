"""The buttons to export, hide or delete a player's data."""

from bot.framework.actions import Owned


class Keep(Owned, code="privacy.show"): ...


class Export(Owned, code="privacy.export"):
    games_done: int
    entries_done: int


class Hide(Owned, code="privacy.hide"):
    hidden: bool


class AskDelete(Owned, code="privacy.ask"): ...


class Delete(Owned, code="privacy.delete"): ...
