"""A player's record in the Game of 21."""

from bot.features.rounds.profile import accuracy_line, results
from bot.framework.markup import lines, number
from bot.framework.presenters import ProfilePresenter, Section
from core.modes.solo21 import costliest_habit
from core.modes.solo21.leaderboards import SCORECARD
from core.players.profiles import Profile
from core.runtime.app import App
from core.translation import N_, _, ngettext
from core.twentyone.habits import Habit

_HABITS = {
    Habit.HITS_AGAINST_LIKELY_BUST: N_(
        "The costliest habit is hitting when the dealer has probably bust."
    ),
    Habit.HITS_GOOD_HAND: N_("The costliest habit is hitting a hand that is already good enough."),
    Habit.HOLDS_SAFE_HAND: N_("The costliest habit is holding when the next card cannot bust."),
    Habit.HOLDS_HIGH_HAND: N_(
        "The costliest habit is holding on 17 or more when the dealer's cards call for a hit."
    ),
    Habit.HOLDS_LOW_AFTER_DRAW: N_(
        "The costliest habit is holding on 12 to 16 when the dealer has drawn."
    ),
    Habit.HOLDS_LOW_WITHOUT_DRAW: N_(
        "The costliest habit is holding on 12 to 16 when the dealer held on two cards."
    ),
}


class TwentyOneSection(ProfilePresenter[Habit | None]):
    order = 20

    async def look_up(self, app: App, user_id: int) -> Habit | None:
        return await costliest_habit(app, user_id)

    def section(self, found: Profile, habit: Habit | None) -> Section:
        card = found.scorecard(SCORECARD)
        rounds = card.wins + card.ties + card.losses
        text = lines(
            ngettext("**Game of 21** · {count} round", "**Game of 21** · {count} rounds", rounds),
            results(card),
            _(
                "Streak {streak} · Longest {longest} · Rebuys {rebuys}",
                streak=number(card.streak),
                longest=number(card.best_streak),
                rebuys=number(found.wallet.rebuys),
            ),
            accuracy_line(found.account.grades),
            _(_HABITS[habit]) if habit else None,
        )
        return Section(text)
