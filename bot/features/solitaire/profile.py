"""A player's record in Solitaire."""

from bot.features.solitaire.screens import GOOD_SCORE
from bot.framework.markup import day, lines, small, tenths
from bot.framework.profiles import Figure, ProfileSection
from bot.framework.translation import _, ngettext
from core.charts import Chart
from core.players.profiles import Profile
from core.storage.rows import Account


class SolitaireSection(ProfileSection):
    order = 40

    def text(self, found: Profile) -> str:
        account, games = found.account, found.account.solitaire_games
        title = ngettext("**Solitaire** · {count} game", "**Solitaire** · {count} games", games)
        if not games:
            return title
        best, average = account.solitaire_best, tenths(account.solitaire_total / games)
        return lines(
            title,
            _("Best {best} · Average {average}", best=best, average=average),
            small(_why_the_leaderboard_differs(account)),
        )

    def figure(self, found: Profile) -> Figure | None:
        if len(found.extras["scores"]) < 2:
            return None
        times, scores = zip(*found.extras["scores"], strict=True)
        chart = Chart(
            _("Solitaire scores"),
            scores,
            headline=str(scores[-1]),
            start=day(times[0]),
            end=day(times[-1]),
            target=GOOD_SCORE,
        )
        alt = _(
            "The last {count} Solitaire scores range from {low} to {high}, and end on {last}.",
            count=len(scores),
            low=min(scores),
            high=max(scores),
            last=scores[-1],
        )
        return Figure(chart, alt)


def _why_the_leaderboard_differs(account: Account) -> str | None:
    if account.solitaire_ranked == account.solitaire_best:
        return None
    if account.solitaire_ranked is None:
        return _("The leaderboard leaves out daily deals and games with hints.")
    return _(
        "The leaderboard shows {score}, as it leaves out daily deals and games with hints.",
        score=account.solitaire_ranked,
    )
