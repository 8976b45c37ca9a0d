"""A page of a leaderboard."""

from bot.features.rankings.actions import ShowLeaderboard, ShowLeaderboardOn
from bot.framework import markup
from bot.framework.features import Features
from bot.framework.markup import lines, small
from bot.framework.presenters import LeaderboardPresenter
from bot.framework.screen import Button, Menu, Option, Screen, pager
from core.rankings.pages import LeaderboardPage
from core.rankings.ranking import ACTIVE_DAYS
from core.translation import _


def leaderboard(
    features: Features,
    shown: LeaderboardPage,
    viewer: int,
    in_server: bool,
    headline: str | None,
    why_absent: str | None,
) -> Screen:
    presenter = features.leaderboards[shown.name]
    if shown.is_global:
        title = _("Leaderboard: {title} · global", title=presenter.title())
    else:
        title = _("Leaderboard: {title} · this server", title=presenter.title())
    body = lines(
        headline,
        *(presenter.rows(shown.rows, viewer) or [_("Nobody is here yet.")]),
        "",
        _own_rank(presenter, shown) or why_absent,
        *(["", *presenter.honours(shown.honours)] if shown.honours else []),
        _footnote(presenter, shown),
    )
    return Screen(
        body,
        [[_menu(features, shown, viewer)], _buttons(features, shown, viewer, in_server)],
        title=title,
    )


def _own_rank(presenter: LeaderboardPresenter, shown: LeaderboardPage) -> str | None:
    if own := shown.own:
        value = presenter.format_value(own.value)
        return _("Your rank: **#{rank}** with {value}", rank=markup.number(own.rank), value=value)
    if shown.is_hidden:
        return _("You are hidden from global boards. Change that in /privacy.")
    return None


def _footnote(presenter: LeaderboardPresenter, shown: LeaderboardPage) -> str | None:
    among = _("Players here in the last {count} days.", count=ACTIVE_DAYS)
    page = _("Page {number}.", number=markup.number(shown.page + 1)) if shown.page else None
    return small(
        markup.sentences(f"{presenter.caption()}.", None if shown.is_global else among, page)
    )


def _menu(features: Features, shown: LeaderboardPage, viewer: int) -> Menu:
    options = [
        Option(
            presenter.title(),
            ShowLeaderboard(viewer, name, shown.is_global, 0),
            presenter.caption(),
            is_current=name == shown.name,
        )
        for name, presenter in features.leaderboards.items()
    ]
    return Menu(_("Switch board"), options)


def _buttons(
    features: Features, shown: LeaderboardPage, viewer: int, in_server: bool
) -> list[Button]:
    def turn_to(page: int, is_global: bool = shown.is_global) -> ShowLeaderboard:
        if shown.is_past:
            return ShowLeaderboardOn(viewer, shown.name, is_global, page, shown.day)
        return ShowLeaderboard(viewer, shown.name, is_global, page)

    back = turn_to(shown.page - 1) if shown.page else None
    forward = turn_to(shown.page + 1) if shown.has_next else None
    buttons = pager(back, forward, (_("Previous"), _("Next")))
    if in_server:
        switch = turn_to(0, not shown.is_global)
        buttons.append(Button(_("This server") if shown.is_global else _("Global"), switch))
    return buttons + features.leaderboards[shown.name].buttons(shown, viewer)
