"""A player's money, on their profile."""

from bot.framework.markup import day, lines, small
from bot.framework.presenters import Figure, ProfilePresenter, Section
from core.charts import Chart
from core.money import dollars
from core.players.profiles import Profile
from core.runtime.app import App
from core.storage.rows import SHARED
from core.translation import _


class MoneySection(ProfilePresenter[None]):
    order = 10

    async def look_up(self, app: App, user_id: int) -> None:
        return None

    def section(self, found: Profile, figures: None) -> Section:
        wallet = found.wallet
        bankroll, peak = dollars(wallet.bankroll), dollars(max(wallet.peak, wallet.bankroll))
        where = _("This bankroll and the rounds below are for this server only.")
        text = lines(
            _("Bankroll {bankroll} · Peak {peak}", bankroll=bankroll, peak=peak),
            _("In play {amount}", amount=dollars(wallet.in_play)) if wallet.in_play else None,
            None if wallet.economy == SHARED else small(where),
        )
        return Section(text, self._figure(found))

    def _figure(self, found: Profile) -> Figure | None:
        if len(found.wealth) < 2:
            return None
        times, amounts = zip(*found.wealth, strict=True)
        chart = Chart(
            _("Bankroll"),
            amounts,
            headline=dollars(amounts[-1]),
            start=day(times[0]),
            end=day(times[-1]),
            label=dollars,
        )
        alt = _(
            "The bankroll went from {first} to {last}.",
            first=dollars(amounts[0]),
            last=dollars(amounts[-1]),
        )
        return Figure(chart, alt)
