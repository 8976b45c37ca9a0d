"""What tables add to home, /help and /history."""

from bot.features.rounds.screens import history_cards, round_result
from bot.features.tables import private_screens, screens
from bot.features.wagers import resume_button
from bot.framework import notices
from bot.framework.features import Features, HelpPage
from bot.framework.markup import lines
from bot.framework.offers import HomePresenter, Offer, Urgency, Waiting
from bot.framework.presenters import ModePresenter
from bot.framework.screen import Option, Screen
from core.modes.tables import MODE, TableView, look
from core.money import dollars
from core.play.modes import Record
from core.play.rounds import FORCED
from core.players import bank
from core.players.bank import Funds
from core.runtime.app import App, Caller
from core.translation import _
from core.twentyone import Game21View


class TablesHome(HomePresenter[Funds]):
    order = 55
    look = staticmethod(bank.funds_here)

    def offer(self, caller: Caller, funds: Funds) -> Offer:
        if not (seat := funds.open_seats.get(MODE.kind)):
            return Offer(
                menu=[Option(_("Open a table"), screens.OpenTable())] if caller.guild_id else []
            )
        text = _("A table, with {amount} in play", amount=dollars(seat.staked))
        resume = resume_button(caller.id, MODE.kind)
        return Offer(waiting=[Waiting(text, resume, Urgency.RUNNING_OUT)])


class TablesHelp(HelpPage):
    name = "tables"
    order = 50

    def title(self) -> str:
        return _("Tables")

    def summary(self) -> str:
        return _("The Game of 21 for up to seven")

    def text(self, features: Features) -> str:
        return lines(
            _("`/table` seats up to seven players against one dealer, in one message."),
            _("- **Join** with your own wager. **Leave** gives it back, until the deal."),
            _("- The host presses **Deal**, or the table deals itself after a minute."),
            _("- Everyone plays at once. A hand that is idle for a minute holds."),
            _(
                "- **Play again** seats you at your last wager. Once everyone is back, "
                "the next deal comes in five seconds."
            ),
            "",
            _(
                "Your minute starts only once your hand is shown. If the bot cannot show it "
                "for 15 minutes, every wager is returned."
            ),
        )


class TablePresenter(ModePresenter[TableView]):
    mode = MODE

    def title(self) -> str:
        return _("Table")

    def result(self, record: Record[TableView]) -> str:
        if record.view.cut_short:
            return _("{result} (season ended)", result=round_result(record))
        if FORCED in record.moves:
            return _("{result} (forced hold)", result=round_result(record))
        return round_result(record)

    def cards(self, record: Record[TableView]) -> str:
        cards = _dealt(record)
        return history_cards(cards, [cards.players[record.seat_index].hand])

    def recap(self, record: Record[TableView]) -> list[str | None]:
        hands = screens.hands(_dealt(record), you=record.seat_index)
        return [hands, _("Rounds at a table are not graded.")]

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} at a table", amount=amount)

    async def start(self, app: App, caller: Caller) -> Screen:
        """A link to the table at which the caller has a seat."""
        seat = (await bank.funds(app, caller)).open_seats.get(MODE.kind)
        return private_screens.link_to(await look(app, seat.game_id)) if seat else notices.unknown()


def _dealt(record: Record[TableView]) -> Game21View:
    assert record.view.cards, "A table that closes without a deal has no seats, so no history."
    return record.view.cards
