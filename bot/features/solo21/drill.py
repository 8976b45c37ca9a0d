"""A drill in the Game of 21."""

from bot.features.rounds.drill import verdict_text
from bot.features.rounds.screens import move_button
from bot.features.solo21.hints import MOVES, holes_text
from bot.features.solo21.reasons import reason_text
from bot.features.solo21.screens import dealer_story, hands
from bot.framework.markup import lines
from bot.framework.presenters import ActionFor, DrillPresenter
from bot.framework.screen import Row
from core.modes.solo21 import TOPIC
from core.translation import _
from core.twentyone import Game21View, Player
from core.twentyone.drills import Position
from core.twentyone.practice import Verdict


class TwentyOneDrill(DrillPresenter[Verdict]):
    topic = TOPIC
    order = 10

    def title(self) -> str:
        return _("21 drill")

    def question(self, code: str) -> str:
        ask = _("Hit or hold?")
        return lines(_cards(Position.parse(code)), f"**{ask}**")

    def buttons(self, code: str, action_for: ActionFor) -> list[Row]:
        return [[move_button(_(label), action_for(move), None) for move, label in MOVES.items()]]

    def explanation(self, verdict: Verdict) -> str:
        position, odds = verdict.position, verdict.odds
        move, best = _(MOVES[verdict.move]), _(MOVES[odds.best])
        return lines(
            _cards(position),
            verdict_text(move, best, verdict.cost, reason_text(odds)),
            "",
            holes_text(position.face_up, position.hand),
        )


def _cards(position: Position) -> str:
    view = Game21View(None, position.face_up, (Player(0, position.hand),))
    return lines(hands(view), dealer_story(view))
