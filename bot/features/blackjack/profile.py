"""A player's record in casino blackjack."""

from bot.features.rounds.profile import accuracy_line, results
from bot.framework.markup import lines
from bot.framework.profiles import ProfileSection
from bot.framework.translation import ngettext
from core.modes.blackjack.mode import SCORECARD
from core.players.profiles import Profile


class BlackjackSection(ProfileSection):
    order = 30

    def text(self, found: Profile) -> str | None:
        card, grades = found.scorecard(SCORECARD), found.extras["blackjack_grades"]
        rounds = card.wins + card.ties + card.losses
        if not rounds and not grades:
            return None
        return lines(
            ngettext("**Blackjack** · {count} round", "**Blackjack** · {count} rounds", rounds),
            results(card),
            accuracy_line(grades),
        )
