"""The ladder on home and on /profile."""

from bot.features.help import Start
from bot.features.milestones import goal
from bot.features.rivals.screens import PlayRival, rival_button
from bot.framework.markup import lines
from bot.framework.offers import HomePresenter, Offer, Urgency, Waiting
from bot.framework.presenters import ProfilePresenter, Section
from bot.framework.screen import Button, Option
from core.history.profiles import Profile
from core.modes import rivals
from core.modes.rivals import Ladder, OpenGame, Status, name_of
from core.runtime.app import App, Caller
from core.solitaire import Rival
from core.translation import _


class RivalsHome(HomePresenter[Status]):
    order = 25
    look = staticmethod(rivals.status)

    def offer(self, caller: Caller, found: Status) -> Offer:
        """For a player who is on the ladder, its next rung comes before any nearer milestone."""
        ladder, rung = found.ladder, None
        if found.is_climbing and ladder.next:
            rung = goal(rivals.milestone_for(ladder.next), ladder.wins_in_a_row[ladder.next])
        beaten = _("Rivals beaten {count} of {total}", count=len(ladder.beaten), total=len(Rival))
        return Offer(
            facts=[beaten] if ladder.beaten else [],
            waiting=[_unfinished(game) for game in found.open_games],
            goal=rung,
            settings=[rival_button()],
            menu=[Option(_("Rivals"), Start(rivals.MODE.kind))],
        )


def _unfinished(game: OpenGame) -> Waiting:
    rival = name_of(game.rival)
    text = _("Solitaire against {rival}", rival=rival)
    button = Button(_("Continue against {rival}", rival=rival), PlayRival(game.rival))
    return Waiting(text, button, Urgency.UNFINISHED)


class RivalsSection(ProfilePresenter[Ladder]):
    order = 45

    async def look_up(self, app: App, user_id: int) -> Ladder:
        return await rivals.ladder_of(app, user_id)

    def section(self, found: Profile, ladder: Ladder) -> Section | None:
        if not (ladder.beaten or any(ladder.wins_in_a_row.values())):
            return None
        heading = _(
            "**Rivals** · {count} of {total} beaten", count=len(ladder.beaten), total=len(Rival)
        )
        rungs = (
            f"**{name_of(each)}** ✓" if each in ladder.beaten else name_of(each) for each in Rival
        )
        return Section(lines(heading, " · ".join(rungs)))
