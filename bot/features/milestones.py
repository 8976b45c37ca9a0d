"""Milestones: on home and on the profile."""

from bot.features.help import Start
from bot.framework.features import Feature
from bot.framework.markup import lines, small
from bot.framework.offers import Goal, HomePresenter, Offer
from bot.framework.presenters import ProfilePresenter, Section, milestone_lines
from bot.framework.screen import Button
from core.history.profiles import Profile
from core.play import milestones
from core.play.milestones import Milestone, Outlook
from core.runtime.app import App, Caller
from core.translation import _


class MilestonesHome(HomePresenter[Outlook]):
    order = 65
    look = staticmethod(milestones.outlook)

    def offer(self, caller: Caller, found: Outlook) -> Offer:
        if found.is_recounting:
            return Offer(news=[small(_("Your milestones are being counted from your past games."))])
        nearest = goal(found.nearest, found.so_far) if found.nearest else None
        return Offer(news=[milestone_lines(found.new)], goal=nearest)

    async def on_shown(self, app: App, caller: Caller, found: Outlook) -> None:
        if found.new or found.is_recounting:
            await milestones.note_shown(app, caller, found)


def goal(nearest: Milestone, so_far: int) -> Goal:
    if so_far:
        text = _("**Next:** {title} ({count} so far)", title=nearest.title, count=so_far)
    else:
        text = _("**Next:** {title}", title=nearest.title)
    kind = nearest.track.kind
    return Goal(text, Button(_("Play"), Start(kind)) if kind else None)


class MilestonesSection(ProfilePresenter[tuple[list[Milestone], int]]):
    order = 70

    async def look_up(self, app: App, user_id: int) -> tuple[list[Milestone], int]:
        return await milestones.collection(app, user_id)

    def section(self, found: Profile, collection: tuple[list[Milestone], int]) -> Section:
        earned, total = collection
        heading = _("**Milestones** · {count} of {total}", count=len(earned), total=total)
        return Section(lines(heading, *(small(f"✓ {each.title}") for each in earned)))


FEATURE = Feature(home=[MilestonesHome()], profile=[MilestonesSection()])
