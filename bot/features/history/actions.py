"""The buttons that lead to past games and ledger entries."""

from bot.framework.actions import OnGame, Owned


class ShowReview(OnGame, code="review"): ...


class GamesPage(Owned, code="history.games"):
    page: int


class LedgerPage(Owned, code="history.ledger"):
    page: int
