"""A player's private board, and how other features show it."""

from bot.features.duel import screens
from bot.features.solitaire.board import scoring
from bot.features.solitaire.screens import BoardPresenter, BoardScreens, game_over
from bot.framework import markup
from bot.framework.screen import BLUE, Button, Row, Tone, home_button
from core.modes.duel import MODE, DuelView, Result
from core.modes.solitaire import Layout
from core.play.modes import Record
from core.translation import N_, _, pgettext

_RESULTS = {
    Result.WIN: N_("won {score} to {other}"),
    Result.DRAW: N_("drew {score} to {other}"),
    Result.LOSS: N_("lost {score} to {other}"),
}
_TONES = {Result.WIN: Tone.WON, Result.DRAW: Tone.TIED, Result.LOSS: Tone.LOST}


class DuelScreens(BoardScreens):
    is_private = True
    has_hints = False

    def title(self, shown: Layout) -> str:
        return _("{name} · Duel", name=markup.name(shown.name))

    def footnote(self, shown: Layout) -> str | None:
        if shown.is_over:
            return super().footnote(shown)
        due = _("Time runs out {when}.", when=markup.countdown(shown.deadline))
        return markup.lines(markup.small(due), super().footnote(shown))

    def tone(self, shown: Layout) -> Tone:
        """A finished board stays neutral, since the result depends on the opponent."""
        return Tone.LOST if shown.is_over and shown.score is None else Tone.OPEN

    def summary(self, shown: Layout, score: int) -> str:
        wait = _("The result is in once both of you are done.")
        return markup.lines(scoring(shown.view.board), game_over(score), wait)

    def end_rows(self, shown: Layout) -> list[Row]:
        result = screens.ShowResult(shown.user_id, shown.game_id)
        return [[Button(pgettext("button", "Result"), result, BLUE), home_button()]]

    def give_up_question(self) -> str:
        return _("**Give up this duel?** You lose if your opponent finishes.")


class DuelPresenter(BoardPresenter[DuelView]):
    mode = MODE
    screens = DuelScreens()

    def title(self) -> str:
        return _("Duel")

    def result(self, record: Record[DuelView]) -> str:
        state = record.view.duel
        mine, other = state.sides_of(record.seat.game_id)
        if state.is_open:
            return _("waiting for the opponent")
        if not mine.result:
            return _("void")
        if other.score is None:
            return _("won by forfeit")
        if mine.score is None:
            return _("lost by forfeit")
        return _(_RESULTS[mine.result], score=mine.score, other=other.score)

    def tone(self, record: Record[DuelView]) -> Tone:
        mine, _other = record.view.duel.sides_of(record.seat.game_id)
        return _TONES[mine.result] if mine.result else Tone.PLAIN

    def cards(self, record: Record[DuelView]) -> str:
        _mine, other = record.view.duel.sides_of(record.seat.game_id)
        return markup.lines(_("Against {name}", name=screens.name(other)), super().cards(record))
