"""The buttons that confirm the end of a season, and those that show past ones."""

from bot.framework.actions import Action, Owned


class Reset(Owned, code="server.reset"):
    server: int
    season: int


class KeepSeason(Owned, code="server.keep"): ...


class ShowSeason(Action, code="season"):
    """Anyone but `viewer` gets a private copy."""

    viewer: int
    is_global: bool
    back: int  # 0 for the last season
