"""What duels add to home, /help, /leaderboard and /profile."""

from bot.features.duel.screens import ListDuels, Play, ShowDuel, name
from bot.framework.features import Features, HelpPage
from bot.framework.markup import NAME_LIMIT, countdown, lines, number, small
from bot.framework.offers import HomePresenter, Offer, Urgency, Waiting
from bot.framework.presenters import LeaderboardPresenter, ProfilePresenter, Section
from bot.framework.screen import Button, Option
from core.history.profiles import Profile
from core.modes.duel import DuelState, awaiting, rating_of
from core.modes.duel.ratings import DUELS_TO_RANK
from core.modes.duel.schema import PlayerRating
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
    other = next(each for each in state.players if each.user_id != viewer)
    label = _("Duel with {name}", name=one_line(other.name or _("Deleted player"), NAME_LIMIT))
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
            _("- Boards are private, with no hints, until both of you are done."),
            _("- The higher score wins. Giving up or running out of time loses."),
            _("- If neither of you finishes, the duel is void."),
            _("- There is no money, only a rating that starts at 1500."),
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
        return ngettext(
            "Play {count} rated duel with /duel to get on this board.",
            "Play {count} rated duels with /duel to get on this board.",
            DUELS_TO_RANK,
        )

    def format_value(self, value: int) -> str:
        return str(value)


class DuelSection(ProfilePresenter[PlayerRating | None]):
    order = 60

    async def look_up(self, app: App, user_id: int) -> PlayerRating | None:
        return await rating_of(app, user_id)

    def section(self, found: Profile, rating: PlayerRating | None) -> Section | None:
        if not rating:
            return None
        left = DUELS_TO_RANK - rating.duels
        provisional = ngettext(
            "Provisional for {count} more rated duel.",
            "Provisional for {count} more rated duels.",
            max(left, 0),
        )
        text = lines(
            _("**Duels** · rating {rating}", rating=round(rating.value)),
            _(
                "Won {wins} · Drawn {draws} · Lost {losses}",
                wins=number(rating.wins),
                draws=number(rating.draws),
                losses=number(rating.losses),
            ),
            small(provisional) if left > 0 else None,
        )
        return Section(text)
