"""A player's record: each feature's section, their ranks, and the charts."""

from collections.abc import Sequence

from bot.framework import markup
from bot.framework.leaderboards import leaderboard_presenters
from bot.framework.markup import lines, sentences, small
from bot.framework.profiles import Figure, ProfileSection, profile_sections
from bot.framework.screen import Picture, Screen
from bot.framework.translation import _
from core.players.profiles import Profile, evenly_spaced

_BARS = "▁▂▃▄▅▆▇█"
_SPARKLINE_LENGTH = 20


def not_played(name: str) -> Screen:
    name = f"**{markup.name(name)}**"
    return Screen(_("{name} has not played yet. Try /21 or /solitaire.", name=name))


def figures(found: Profile) -> dict[ProfileSection, Figure]:
    return {section: each for section in profile_sections() if (each := section.figure(found))}


def profile(
    name: str,
    found: Profile,
    ranks: dict[str, int],
    drawn: dict[ProfileSection, Figure],
    png: bytes | None,
) -> Screen:
    """Without a `png` of the figures, each is told in text under its section."""
    sections = [
        lines(text, _in_text(drawn[section]) if section in drawn and not png else None)
        for section in profile_sections()
        if (text := section.text(found))
    ]
    alt = sentences(*(figure.alt for figure in drawn.values()))
    return Screen(
        "\n\n".join((*sections, _ranks(ranks, found.is_global))),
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


def _ranks(ranks: dict[str, int], is_global: bool) -> str:
    listed = (
        f"{presenter.title()}\N{NO-BREAK SPACE}#{ranks[name]:,}"
        for name, presenter in leaderboard_presenters().items()
        if name in ranks
    )
    return lines(
        _("**Ranks** · global") if is_global else _("**Ranks** · this server"),
        " · ".join(listed) or _("Not on any board here"),
    )
