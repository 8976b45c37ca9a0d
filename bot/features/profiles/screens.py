"""A player's record: each feature's section, their ranks, and the charts."""

from collections.abc import Sequence

from bot.framework import markup
from bot.framework.features import Features
from bot.framework.markup import lines, sentences, small
from bot.framework.presenters import Figure, Section
from bot.framework.screen import Picture, Screen
from core.players.profiles import evenly_spaced
from core.translation import _

_BARS = "▁▂▃▄▅▆▇█"
_SPARKLINE_LENGTH = 20


def not_played(name: str) -> Screen:
    name = f"**{markup.name(name)}**"
    return Screen(_("{name} has not played yet. Try /21 or /solitaire.", name=name))


def profile(
    features: Features,
    name: str,
    sections: list[Section],
    ranks: dict[str, int],
    png: bytes | None,
    *,
    is_global: bool,
) -> Screen:
    """Without a `png` of the figures, each is told in text under its section."""
    texts = [
        lines(each.text, _in_text(each.figure) if each.figure and not png else None)
        for each in sections
    ]
    alt = sentences(*(each.figure.alt for each in sections if each.figure))
    return Screen(
        "\n\n".join((*texts, _ranks(features, ranks, is_global))),
        title=_("{name} · Profile", name=markup.name(name)),
        picture=Picture(png, alt) if png else None,
    )


def _in_text(figure: Figure) -> str:
    values = figure.chart.values
    shown = [values[at] for at in evenly_spaced(range(len(values)), _SPARKLINE_LENGTH)]
    return lines(f"`{_sparkline(shown)}`", small(figure.alt))


def _sparkline(values: Sequence[float]) -> str:
    low, span, top = min(values), max(values) - min(values), len(_BARS) - 1
    return "".join(_BARS[int((each - low) * top // span) if span else top // 2] for each in values)


def _ranks(features: Features, ranks: dict[str, int], is_global: bool) -> str:
    listed = (
        f"{presenter.title()}\N{NO-BREAK SPACE}#{ranks[name]:,}"
        for name, presenter in features.leaderboards.items()
        if name in ranks
    )
    return lines(
        _("**Ranks** · global") if is_global else _("**Ranks** · this server"),
        " · ".join(listed) or _("Not on any board here"),
    )
