"""A drill in casino blackjack."""

from bot.features.blackjack import screens
from bot.features.blackjack.hints import MOVES, gains_text
from bot.features.blackjack.reasons import reason_text
from bot.features.rounds.drill import verdict_text
from bot.features.rounds.screens import move_button
from bot.framework.markup import lines, small
from bot.framework.presenters import ActionFor, DrillPresenter
from bot.framework.screen import Row
from core.blackjack.position import Position
from core.blackjack.practice import Verdict, moves
from core.modes.blackjack import TOPIC
from core.translation import _


class BlackjackDrill(DrillPresenter[Verdict]):
    topic = TOPIC
    order = 30

    def title(self) -> str:
        return _("Blackjack drill")

    def question(self, code: str) -> str:
        return screens.position(Position.parse(code).view)

    def buttons(self, code: str, action_for: ActionFor) -> list[Row]:
        legal = moves(code)
        return [
            [
                move_button(_(label), action_for(move), None, is_legal=move in legal)
                for move, label in MOVES.items()
            ]
        ]

    def explanation(self, verdict: Verdict) -> str:
        move, best = _(MOVES[verdict.move]), _(MOVES[verdict.odds.best])
        return lines(
            screens.hands(verdict.position.view),
            verdict_text(move, best, verdict.cost, reason_text(verdict.reason)),
            "",
            gains_text(verdict.odds),
            small(_("The expected gain of each move, as a share of your first wager.")),
        )
