"""A player's record."""

from collections.abc import Sequence

from bot.framework import markup
from bot.framework.leaderboards import leaderboard_presenters
from bot.framework.markup import lines
from bot.framework.profiles import profile_sections
from bot.framework.screen import Screen
from bot.framework.translation import _, ngettext
from core.coaching.accuracy import GRADES_NEEDED
from core.money import dollars
from core.players.profiles import Profile
from core.storage.rows import Scorecard

_BARS = "▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[int]) -> str:
    low, span = min(values), max(values) - min(values)
    top = len(_BARS) - 1
    return "".join(_BARS[(value - low) * top // span if span else top // 2] for value in values)


def profile(name: str, found: Profile | None) -> Screen:
    name = f"**{markup.name(name)}**"
    if not found:
        return Screen(_("{name} has not played yet. Try /21 or /solitaire.", name=name))
    added = filter(None, (section.text(found) for section in profile_sections()))
    sections = _money(found), _twentyone(found), _solitaire(found), *added, _ranks(found)
    return Screen(lines(name, "\n\n".join(sections)))


def _money(found: Profile) -> str:
    wallet = found.wallet
    return lines(
        _(
            "Bankroll {bankroll} · Peak {peak}",
            bankroll=dollars(wallet.bankroll),
            peak=dollars(wallet.peak),
        ),
        _("In play {amount}", amount=dollars(wallet.in_play)) if wallet.in_play else None,
        f"`{sparkline(found.wealth)}`" if len(found.wealth) > 1 else None,
    )


def _twentyone(found: Profile) -> str:
    wallet = found.wallet
    card = found.scorecards.get("21") or Scorecard(wallet.user_id, wallet.economy, "21")
    rounds = card.wins + card.ties + card.losses
    return lines(
        ngettext("**Game of 21** · {count} round", "**Game of 21** · {count} rounds", rounds),
        _(
            "Won {wins} · Tied {ties} · Lost {losses}",
            wins=markup.number(card.wins),
            ties=markup.number(card.ties),
            losses=markup.number(card.losses),
        ),
        _(
            "Net {net} · Biggest win {biggest}",
            net=dollars(card.net, signed=True),
            biggest=dollars(card.biggest_win),
        ),
        _(
            "Streak {streak} · Longest {longest} · Rebuys {rebuys}",
            streak=markup.number(card.streak),
            longest=markup.number(card.best_streak),
            rebuys=markup.number(wallet.rebuys),
        ),
        _accuracy(found.accuracy, len(found.account.grades)),
    )


def _accuracy(accuracy: int | None, decisions: int) -> str:
    if accuracy is None:
        return ngettext(
            "Accuracy: needs {count} more decision",
            "Accuracy: needs {count} more decisions",
            GRADES_NEEDED - decisions,
        )
    return ngettext(
        "Accuracy {percent} over {count} decision",
        "Accuracy {percent} over {count} decisions",
        decisions,
        percent=markup.percent(accuracy),
    )


def _solitaire(found: Profile) -> str:
    account, games = found.account, found.account.solitaire_games
    title = ngettext("**Solitaire** · {count} game", "**Solitaire** · {count} games", games)
    if not games:
        return title
    best, average = account.solitaire_best, f"{account.solitaire_total / games:.1f}"
    return lines(title, _("Best {best} · Average {average}", best=best, average=average))


def _ranks(found: Profile) -> str:
    ranks = found.ranks
    listed = (
        f"{presenter.title()}\N{NO-BREAK SPACE}#{ranks[name]:,}"
        for name, presenter in leaderboard_presenters().items()
        if name in ranks
    )
    return lines(
        _("**Ranks** · global") if found.is_global else _("**Ranks** · this server"),
        " · ".join(listed) or _("Not on any board here"),
    )
