"""A player's record."""

from collections.abc import Sequence

from bot.screens import markup
from bot.screens.leaderboards import BOARDS
from bot.screens.markup import count, lines
from bot.screens.screen import Screen
from core.money import dollars
from core.services.profiles import Profile
from core.services.terms import GRADES_NEEDED

_BARS = "▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[int]) -> str:
    low, span = min(values), max(values) - min(values)
    top = len(_BARS) - 1
    return "".join(_BARS[(value - low) * top // span if span else top // 2] for value in values)


def profile(name: str, found: Profile | None) -> Screen:
    caller = f"**{markup.name(name)}**"
    if not found:
        return Screen(f"{caller} has not played yet. Try /21 or /solitaire.")
    account = found.account
    decisions = len(account.grades)
    accuracy = f"Accuracy: needs {count(GRADES_NEEDED - decisions, 'more decision')}"
    if found.accuracy is not None:
        accuracy = f"Accuracy {markup.percent(found.accuracy)} over {count(decisions, 'decision')}"
    solitaire = None
    if games := account.solitaire_games:
        average = account.solitaire_total / games
        solitaire = f"Best {account.solitaire_best} · Average {average:.1f}"
    ranks = " · ".join(f"{BOARDS[board][0]}\u00a0#{rank:,}" for board, rank in found.ranks.items())
    body = lines(
        caller,
        f"Bankroll {dollars(account.bankroll)} · Peak {dollars(account.peak)}",
        f"In play {dollars(account.in_play)}" if account.in_play else None,
        f"`{sparkline(found.wealth)}`" if len(found.wealth) > 1 else None,
        "",
        f"**Game of 21** · {count(account.wins + account.ties + account.losses, 'round')}",
        f"Won {account.wins:,} · Tied {account.ties:,} · Lost {account.losses:,}",
        f"Net {dollars(account.net, signed=True)} · Biggest win {dollars(account.biggest_win)}",
        f"Streak {account.streak:,} · Longest {account.best_streak:,} · Rebuys {account.rebuys:,}",
        accuracy,
        "",
        f"**Solitaire** · {count(games, 'game')}",
        solitaire,
        "",
        f"**Ranks** · {'global' if found.is_global else 'this server'}",
        ranks or "Not on any board here",
    )
    return Screen(body)
