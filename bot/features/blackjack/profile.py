"""A player's record in casino blackjack."""

from bot.features.rounds.profile import accuracy_line, results
from bot.framework.markup import lines
from bot.framework.presenters import ProfilePresenter, Section
from core.coaching.grades import latest_grades
from core.modes.blackjack import TOPIC
from core.modes.blackjack.mode import SCORECARD
from core.players.profiles import Profile
from core.runtime.app import App
from core.translation import ngettext


class BlackjackSection(ProfilePresenter[str]):
    order = 30

    async def look_up(self, app: App, user_id: int) -> str:
        return await latest_grades(app, user_id, TOPIC.name)

    def section(self, found: Profile, grades: str) -> Section | None:
        card = found.scorecard(SCORECARD)
        rounds = card.wins + card.ties + card.losses
        if not rounds and not grades:
            return None
        text = lines(
            ngettext("**Blackjack** · {count} round", "**Blackjack** · {count} rounds", rounds),
            results(card),
            accuracy_line(grades),
        )
        return Section(text)
