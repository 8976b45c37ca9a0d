"""A player's rating, on their profile."""

from bot.framework.markup import lines, number, small
from bot.framework.presenters import ProfilePresenter, Section
from core.modes.duel import rating_of
from core.modes.duel.leaderboards import DUELS_TO_RANK
from core.modes.duel.schema import PlayerRating
from core.players.profiles import Profile
from core.runtime.app import App
from core.translation import _, ngettext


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
