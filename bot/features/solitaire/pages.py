"""What Solitaire adds to /help, /leaderboard and /profile."""

from bot.features.help import Start
from bot.features.solitaire.screens import GOOD_SCORE, short_points
from bot.framework.features import Features, HelpPage
from bot.framework.markup import day, figures, lines, small, tenths
from bot.framework.presenters import Figure, LeaderboardPresenter, ProfilePresenter, Section
from bot.framework.screen import BLUE, Button
from core.charts import Chart
from core.history.profiles import Profile
from core.modes.solitaire import latest_scores
from core.runtime.app import App
from core.storage.rows import Account
from core.translation import N_, _, ngettext


class SolitaireHelp(HelpPage):
    name = "solitaire"
    order = 30

    def title(self) -> str:
        return _("Solitaire")

    def summary(self) -> str:
        return _("Place cards to make 21 in every row and column")

    def text(self, features: Features) -> str:
        points = [
            (_("21 in two cards"), "10"),
            ("21", "7"),
            ("20", "5"),
            ("19", "4"),
            ("18", "3"),
            ("17", "2"),
            (_("16 or less"), "1"),
            (_("Over 21 (bust)"), "0"),
        ]
        return lines(
            _("In `/solitaire` you place cards one at a time, to make 21 in each row and column."),
            _("- Press a slot's number to put the card there. It cannot be moved again."),
            _("- J, Q and K count 10. An ace counts 11 if it fits, or else 1."),
            _("- Each row's total stands beside it, and each column's under it."),
            _("- The red slots, 17 to 20, are discards. They score nothing."),
            "",
            _("When slots 1 to 16 are full, each of the four rows and five columns scores:"),
            figures(points),
            _(
                "Aim for {goal} points. Only the two short columns can make 21 in two cards, "
                "so keep them for an ace and a ten.",
                goal=GOOD_SCORE,
            ),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(_("Play Solitaire"), Start("solitaire"), BLUE)]


class SolitaireLeaderboard(LeaderboardPresenter):
    name = N_("solitaire")
    order = 30

    def title(self) -> str:
        return _("Solitaire")

    def caption(self) -> str:
        return _("Best /solitaire score without hints. Daily deals and duels do not count")

    def how_to_join(self) -> str:
        return _("Finish a /solitaire without hints to get on this board.")

    def format_value(self, value: int) -> str:
        return short_points(value)


class SolitaireSection(ProfilePresenter[list[tuple[int, int]]]):
    order = 40

    async def look_up(self, app: App, user_id: int) -> list[tuple[int, int]]:
        return await latest_scores(app, user_id)

    def section(self, found: Profile, latest: list[tuple[int, int]]) -> Section:
        account, scored = found.account, found.account.solitaire_games
        games = scored + account.solitaire_unfinished
        title = ngettext("**Solitaire** · {count} game", "**Solitaire** · {count} games", games)
        if not scored:
            return Section(lines(title, _unfinished(account)))
        best, average = account.solitaire_best, tenths(account.solitaire_total / scored)
        text = lines(
            title,
            _("Best {best} · Average {average}", best=best, average=average),
            _unfinished(account),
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


def _unfinished(account: Account) -> str | None:
    if not account.solitaire_unfinished:
        return None
    return ngettext(
        "{count} given up or out of time, with no score to average",
        "{count} given up or out of time, with no score to average",
        account.solitaire_unfinished,
    )


def _why_the_leaderboard_differs(account: Account) -> str | None:
    if account.solitaire_ranked == account.solitaire_best:
        return None
    if account.solitaire_ranked is None:
        return _("The leaderboard leaves out daily deals and games with hints.")
    return _(
        "The leaderboard shows {score}, as it leaves out daily deals and games with hints.",
        score=account.solitaire_ranked,
    )
