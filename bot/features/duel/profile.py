"""A player's rating, on their profile."""

from bot.framework.markup import lines, number, small
from bot.framework.profiles import ProfileSection
from bot.framework.translation import _, ngettext
from core.modes.duel.leaderboards import DUELS_TO_RANK
from core.players.profiles import Profile


class DuelSection(ProfileSection):
    order = 60

    def text(self, found: Profile) -> str | None:
        rating = found.extras["rating"]
        if not rating:
            return None
        left = DUELS_TO_RANK - rating.duels
        provisional = ngettext(
            "Provisional for {count} more rated duel.",
            "Provisional for {count} more rated duels.",
            max(left, 0),
        )
        return lines(
            _("**Duels** · rating {rating}", rating=round(rating.value)),
            _(
                "Won {wins} · Drawn {draws} · Lost {losses}",
                wins=number(rating.wins),
                draws=number(rating.draws),
                losses=number(rating.losses),
            ),
            small(provisional) if left > 0 else None,
        )
