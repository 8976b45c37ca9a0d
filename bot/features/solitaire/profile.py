"""A player's record in Solitaire."""

from bot.features.solitaire.screens import GOOD_SCORE
from bot.framework.markup import day, lines, small, tenths
from bot.framework.presenters import Figure, ProfilePresenter, Section
from core.charts import Chart
from core.modes.solitaire import latest_scores
from core.players.profiles import Profile
from core.runtime.app import App
from core.storage.rows import Account
from core.translation import _, ngettext


class SolitaireSection(ProfilePresenter[list[tuple[int, int]]]):
    order = 40

    async def look_up(self, app: App, user_id: int) -> list[tuple[int, int]]:
        return await latest_scores(app, user_id)

    def section(self, found: Profile, latest: list[tuple[int, int]]) -> Section:
        account, games = found.account, found.account.solitaire_games
        title = ngettext("**Solitaire** · {count} game", "**Solitaire** · {count} games", games)
        if not games:
            return Section(title)
        best, average = account.solitaire_best, tenths(account.solitaire_total / games)
        text = lines(
            title,
            _("Best {best} · Average {average}", best=best, average=average),
            small(_why_the_leaderboard_differs(account)),
        )
        return Section(text, self._figure(latest))

    def _figure(self, latest: list[tuple[int, int]]) -> Figure | None:
        if len(latest) < 2:
            return None
        times, scores = zip(*latest, strict=True)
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
