"""What duels add to home, /help, /leaderboard and /profile."""

from bot.features.duel.screens import ListDuels, Play, ShowDuel, name
from bot.framework.features import Features, HelpPage
from bot.framework.markup import NAME_LIMIT, countdown, lines, number, sentences, small
from bot.framework.offers import HomePresenter, Offer, Urgency, Waiting
from bot.framework.presenters import LeaderboardPresenter, ProfilePresenter, Section
from bot.framework.screen import Button, Option
from core.history.profiles import Profile
from core.modes.duel import Candidate, DuelState, awaiting, candidate
from core.modes.duel.ranking import DUELS_TO_RANK, OPPONENTS_TO_RANK, RANKED_DAYS
from core.rankings.leaderboards import LeaderboardPage
from core.runtime.app import App, Caller
from core.text import one_line
from core.translation import N_, _, ngettext


class DuelHome(HomePresenter[list[tuple[DuelState, int]]]):
    order = 50
    look = staticmethod(awaiting)

    def offer(self, caller: Caller, found: list[tuple[DuelState, int]]) -> Offer:
        waiting = [_waiting(caller.id, state, left) for state, left in found]
        return Offer(waiting=waiting, menu=[Option(_("Duels"), ListDuels())])


def _waiting(viewer: int, state: DuelState, seconds_left: int) -> Waiting:
    other = state.opponent_of(viewer)
    assert other, "A challenge does not wait for its own maker"
    short_name = one_line(other.name or _("Deleted player"), NAME_LIMIT)
    if not state.is_open:
        text = _("Your duel with {name} has ended", name=name(other))
        button = Button(_("Duel result: {name}", name=short_name), ShowDuel(state.id))
        return Waiting(text, button, Urgency.TODAY)
    label = _("Duel with {name}", name=short_name)
    if not state.player(viewer):
        text = _("{name} challenges you to a duel", name=name(other))
        return Waiting(text, Button(label, ShowDuel(state.id)), Urgency.TODAY, state.due_at)
    text = _(
        "A duel with {name}, which ends {when}", name=name(other), when=countdown(state.due_at)
    )
    urgency = Urgency.with_time_left(seconds_left)
    return Waiting(text, Button(label, Play(state.id)), urgency, state.due_at)


class DuelHelp(HelpPage):
    name = "duel"
    order = 52

    def title(self) -> str:
        return _("Duels")

    def summary(self) -> str:
        return _("Solitaire against a friend, on the same cards")

    def text(self, features: Features) -> str:
        return lines(
            _("`/duel` challenges someone, or anyone, to Solitaire on the same cards."),
            _("- A challenge waits a day. Once it is accepted, you each have a day to play."),
            _("- Whoever waits is pinged in the chat. /play keeps your duels and results."),
            _("- Boards are private, with no hints, until both of you are done."),
            _("- The higher score wins. Giving up or running out of time loses."),
            _("- If neither of you finishes, the duel is void."),
            _("- There is no money, only a rating that starts at 1500."),
            _("- A duel is rated only if both of you place a card."),
            _("- A pair's first three duels of a day are rated. You can have five open."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(_("My duels"), ListDuels())]


class RatingLeaderboard(LeaderboardPresenter):
    name = N_("rating")
    order = 70

    def title(self) -> str:
        return _("Duel rating")

    def caption(self) -> str:
        return _("A rating that rises and falls with duels")

    def how_to_join(self) -> str:
        return _(
            "To get on this board, play {duels} rated duels with /duel, against at least {people} "
            "different people, with one duel in the last {days} days.",
            duels=DUELS_TO_RANK,
            people=OPPONENTS_TO_RANK,
            days=RANKED_DAYS,
        )

    async def why_absent(self, app: App, caller: Caller, shown: LeaderboardPage) -> str:
        return self.what_is_lacking(await candidate(app, caller.id))

    def what_is_lacking(self, found: Candidate | None) -> str:
        if not found:
            return self.how_to_join()
        if lacking := _lacking(found):
            return sentences(_("You are not on this board."), lacking)
        return _("Play any game in this server to get on its board.")

    def format_value(self, value: int) -> str:
        return str(value)


class DuelSection(ProfilePresenter[Candidate | None]):
    order = 60

    async def look_up(self, app: App, user_id: int) -> Candidate | None:
        return await candidate(app, user_id)

    def section(self, found: Profile, rated: Candidate | None) -> Section | None:
        if not rated:
            return None
        rating = rated.rating
        text = lines(
            _("**Duels** · rating {rating}", rating=round(rating.value)),
            _(
                "Won {wins} · Drawn {draws} · Lost {losses}",
                wins=number(rating.wins),
                draws=number(rating.draws),
                losses=number(rating.losses),
            ),
            small(_lacking(rated)),
        )
        return Section(text)


def _lacking(rated: Candidate) -> str:
    """Empty for a player who has all that the board asks for."""
    duels = ngettext(
        "Provisional for {count} more rated duel.",
        "Provisional for {count} more rated duels.",
        rated.duels_needed,
    )
    people = ngettext(
        "The rating board needs a rated duel against {count} more person.",
        "The rating board needs rated duels against {count} more people.",
        rated.opponents_needed,
    )
    idle = _("The rating board needs a rated duel in the last {days} days.", days=RANKED_DAYS)
    if rated.duels_needed or rated.opponents_needed:  # Either would also bring a recent duel.
        return sentences(
            duels if rated.duels_needed else None, people if rated.opponents_needed else None
        )
    return idle if rated.rating.is_idle else ""
