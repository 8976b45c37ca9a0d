"""What Solitaire adds to home, /help, /leaderboard and /profile."""

from dataclasses import dataclass
from statistics import mean

from bot.features.help import Start
from bot.features.solitaire.screens import GOOD_SCORE, short_points
from bot.features.wagers import resume_button
from bot.framework.features import Features, HelpPage
from bot.framework.markup import average_points, day, figures, lines, small, tenths
from bot.framework.offers import HomePresenter, Offer, Urgency, Waiting
from bot.framework.presenters import Figure, LeaderboardPresenter, ProfilePresenter, Section
from bot.framework.screen import BLUE, Button
from core.charts import Chart
from core.history.profiles import Profile
from core.modes.solitaire import cards_placed, latest_losses, latest_scores
from core.runtime.app import App, Caller
from core.storage.rows import Account
from core.translation import N_, _, ngettext

LATEST = 10  # games, over which the profile averages mistakes
FEWEST_FOR_A_TREND = 4  # games
STEADY_WITHIN = 0.5  # points


class SolitaireHome(HomePresenter[int | None]):
    order = 20
    look = staticmethod(cards_placed)

    def offer(self, caller: Caller, placed: int | None) -> Offer:
        games = [Button(_("Play Solitaire"), Start("solitaire"))]
        if placed is None:
            return Offer(games=games)
        text = _("Solitaire, at card {number}", number=placed + 1)
        resume = resume_button(caller.id, "solitaire")
        return Offer(games=games, waiting=[Waiting(text, resume, Urgency.UNFINISHED)])


class SolitaireHelp(HelpPage):
    name = "solitaire"
    order = 30

    def title(self) -> str:
        return _("Solitaire")

    def summary(self) -> str:
        return _("A puzzle on a grid, with no dealer and no money")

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
            _("`/solitaire`: place 16 cards. Each row and column then scores by its total:"),
            figures(points),
            _("J, Q and K count 10, and an ace 11 or 1. The four red buttons discard a card."),
            "",
            _("{goal} points is a good score. **Three habits** matter most:", goal=GOOD_SCORE),
            _("1. **Keep slots 1, 5, 6 and 10 for aces and tens.** Only they can make 21 in two."),
            _(
                "2. **Let the two long rows bust.** Make the short rows and the columns instead: "
                "good play gives up about two lines a game."
            ),
            _("3. **Discard big cards, and not too soon.** Save most for the second half."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(_("Play Solitaire"), Start("solitaire"), BLUE)]


class SolitaireLeaderboard(LeaderboardPresenter):
    name = N_("solitaire")
    order = 30

    def title(self) -> str:
        return _("Solitaire")

    def caption(self) -> str:
        return _("Best /solitaire score without hints. Daily deals, duels and rivals do not count")

    def how_to_join(self) -> str:
        return _("Finish a /solitaire without hints to get on this board.")

    def format_value(self, value: int) -> str:
        return short_points(value)


@dataclass(frozen=True, slots=True)
class Latest:
    scores: list[tuple[int, int]]
    losses: list[float]


class SolitaireSection(ProfilePresenter[Latest]):
    order = 40

    async def look_up(self, app: App, user_id: int) -> Latest:
        return Latest(await latest_scores(app, user_id), await latest_losses(app, user_id))

    def section(self, found: Profile, latest: Latest) -> Section | None:
        account, scored = found.account, found.account.solitaire_games
        if not (games := scored + account.solitaire_unfinished):
            return None
        title = ngettext("**Solitaire** · {count} game", "**Solitaire** · {count} games", games)
        if not scored:
            return Section(lines(title, _unfinished(account)))
        best, average = account.solitaire_best, tenths(account.solitaire_total / scored)
        text = lines(
            title,
            _("Best {best} · Average {average}", best=best, average=average),
            losses_line(latest.losses),
            _unfinished(account),
            small(_why_the_leaderboard_differs(account)),
        )
        return Section(text, self._figure(latest.scores))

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


def losses_line(losses: list[float]) -> str | None:
    """The one figure with no luck in it. Its trend compares the newer half with the older."""
    if not losses:
        return None
    lost, half = average_points(mean(losses[-LATEST:])), len(losses) // 2
    if len(losses) < FEWEST_FOR_A_TREND:
        return _("Lost to mistakes: {points} a game", points=lost)
    change = mean(losses[half:]) - mean(losses[:half])
    if abs(change) < STEADY_WITHIN:
        return _("Lost to mistakes: {points} a game, and steady", points=lost)
    if change < 0:
        return _("Lost to mistakes: {points} a game, and falling", points=lost)
    return _("Lost to mistakes: {points} a game, and rising", points=lost)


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
        return _("The leaderboard counts only /solitaire without hints.")
    return _(
        "The leaderboard shows {score}, as it counts only /solitaire without hints.",
        score=account.solitaire_ranked,
    )
