"""The button that starts or stops reminders, its answers, and the reminders themselves."""

from bot.framework import markup
from bot.framework.actions import Action, OnGame
from bot.framework.markup import lines, sentences, small
from bot.framework.offers import HomePresenter, Offer
from bot.framework.screen import BLUE, Button, Screen, home_button
from core import reminders
from core.reminders import DuelReminder, Reminder, Status
from core.runtime.app import App, Caller
from core.translation import N_, _

_WHY_STOPPED = {
    Status.IGNORED: N_("Your reminders have stopped, as three in a row went unanswered."),
    Status.REFUSED: N_(
        "Your reminders have stopped, as Discord refused a DM. To get them, allow DMs from a "
        "server that has this bot."
    ),
    Status.RESTORED: N_("Your reminders have stopped, as the host restored a backup."),
}


class StartReminders(Action, code="remind.start"):
    as_new: bool = False


class StopReminders(Action, code="remind.stop"): ...


class PlayDeal(Action, code="remind.deal"): ...


class PlayDuel(OnGame, code="remind.duel"): ...


def button(*, are_on: bool, as_new: bool = False) -> Button:
    """With `as_new`, starting them leaves the pressed message as it is."""
    if are_on:
        return Button(_("Stop reminders"), StopReminders())
    return Button(_("Remind me"), StartReminders(as_new))


class RemindersHome(HomePresenter[Status]):
    order = 70
    look = staticmethod(reminders.look)

    def offer(self, caller: Caller, found: Status) -> Offer:
        news = [_(_WHY_STOPPED[found])] if found in _WHY_STOPPED else []
        return Offer(news=news, settings=[button(are_on=found is Status.ON)])

    async def on_shown(self, app: App, caller: Caller, found: Status) -> None:
        if found in _WHY_STOPPED:
            await reminders.mark_told(app, caller)


def started(first_at: int) -> Screen:
    text = lines(
        _(
            "You will get a DM at {time} each day, unless you have already played the daily deal. "
            "The first is due {when}.",
            time=markup.time_of_day(first_at),
            when=markup.countdown(first_at),
        ),
        _("You will also get one when a duel that you have not finished has three hours left."),
        small(_("They stop by themselves if you ignore three in a row, or if your DMs are shut.")),
    )
    buttons = [home_button(), button(are_on=True)]
    return Screen(text, [buttons], is_private=True, title=_("Reminders are on"))


def stopped() -> Screen:
    """It has no `Remind me`, which a second tap on `Stop reminders` would press."""
    text = _("You will get no more DMs.")
    return Screen(text, [[home_button()]], is_private=True, title=_("Reminders are off"))


def message(user_id: int, reminder: Reminder) -> tuple[str, list[Button]]:
    """A notification shows this text as it is, so it starts with plain words."""
    if isinstance(reminder, DuelReminder):
        name = markup.name(reminder.opponent) if reminder.opponent else None
        text = sentences(
            _("Finish your duel with {name}.", name=name) if name else _("Finish your duel."),
            _("Time runs out {when}.", when=markup.countdown(reminder.deadline)),
        )
        play = Button(_("Duel"), PlayDuel(user_id, reminder.game_id), BLUE)
    else:
        text = (
            _("You have yet to finish today's deal.")
            if reminder.is_started
            else _("Today's deal is waiting: one attempt, on the same cards as everyone.")
        )
        play = Button(_("Daily deal"), PlayDeal(), BLUE)
    return text, [play, button(are_on=True)]
