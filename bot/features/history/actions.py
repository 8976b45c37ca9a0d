"""The buttons that lead to past games and ledger entries."""

from bot.framework.actions import Owned


class GamesPage(Owned, code="history.games"):
    page: int


class LedgerPage(Owned, code="history.ledger"):
    page: int
