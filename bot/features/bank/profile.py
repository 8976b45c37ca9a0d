"""A player's money, on their profile."""

from bot.framework.markup import day, lines, small
from bot.framework.profiles import Figure, ProfileSection
from bot.framework.translation import _
from core.charts import Chart
from core.money import dollars
from core.players.profiles import Profile
from core.storage.rows import SHARED


class MoneySection(ProfileSection):
    order = 10

    def text(self, found: Profile) -> str:
        wallet = found.wallet
        bankroll, peak = dollars(wallet.bankroll), dollars(max(wallet.peak, wallet.bankroll))
        where = _("This bankroll and the rounds below are for this server only.")
        return lines(
            _("Bankroll {bankroll} · Peak {peak}", bankroll=bankroll, peak=peak),
            _("In play {amount}", amount=dollars(wallet.in_play)) if wallet.in_play else None,
            None if wallet.economy == SHARED else small(where),
        )

    def figure(self, found: Profile) -> Figure | None:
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
