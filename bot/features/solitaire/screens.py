"""A game on a Solitaire board in any mode, from the first card to its row in the history."""

from bot.features.reviews import ShowReview
from bot.features.solitaire.board import grid_with_note, position, scoring, slot_buttons
from bot.features.solitaire.hints import hint_text
from bot.framework import markup, notices
from bot.framework.actions import Action, OnGame, OnMove, Owned
from bot.framework.features import Features
from bot.framework.markup import lines, small
from bot.framework.presenters import ModePresenter
from bot.framework.screen import BLUE, RED, Button, Screen, Tone
from core.cards import Hand
from core.modes import solitaire
from core.modes.solitaire import Layout
from core.modes.solitaire.mode import BoardView
from core.play.modes import Record
from core.runtime.app import App, Caller
from core.solitaire import Advice, SolitaireView
from core.translation import _, ngettext

GOOD_SCORE = 30


# Buttons


class Place(OnMove, code="sol.place"):
    slot: int


class SolitaireHint(OnMove, code="sol.hint"): ...


class AskGiveUp(OnMove, code="sol.ask"): ...


class GiveUp(OnMove, code="sol.giveup"): ...


class ShowBoard(OnGame, code="sol.show"): ...


class DealSolitaire(Owned, code="sol.deal"):
    after: int  # the finished game that the button was under; the handler ignores it


class ShowRules(Action, code="sol.rules"): ...


# Screens


class BoardScreens:
    """Plain Solitaire's screens. Another mode overrides the parts in which it differs."""

    is_private = False
    has_hints = True

    def title(self, shown: Layout) -> str:
        return _("{name} · Solitaire", name=markup.name(shown.name))

    def heading(self, shown: Layout) -> str | None:
        """A line above the grid."""
        if shown.ply or shown.is_over:
            return None
        return markup.sentences(
            _("Make 21 in each row and column."),
            _("Press a number to place the card. The red ones discard it."),
        )

    def footnote(self, shown: Layout) -> str | None:
        return None if shown.ran_out else notices.footnote(shown.note)

    def tone(self, shown: Layout) -> Tone:
        if not shown.is_over:
            return Tone.OPEN
        return score_tone(shown.score)

    def comparison(self, shown: Layout, score: int) -> str | None:
        """What follows the final score."""
        if score < (shown.best or 0):
            best = _("Your best is {best}.", best=shown.best)
        else:
            best = _("It equals your best.") if shown.equals_best else _("It is your best yet!")
        return markup.sentences(_against_a_good_score(score), best)

    def end_buttons(self, shown: Layout) -> list[Button]:
        again = DealSolitaire(shown.user_id, shown.game_id)
        return [Button(_("Play again"), again, BLUE), review_button(shown)]

    def give_up_question(self) -> str:
        return _("**Give up this game?** No score is recorded.")

    def board(self, shown: Layout, advice: Advice | None = None) -> Screen:
        board, card = shown.view.board, shown.view.card
        if shown.is_over or not card:
            body = lines(grid_with_note(board), self._ending(shown))
            return self._board_screen(shown, body, [[*self.end_buttons(shown), _rules_button()]])
        body = lines(position(board, card), hint_text(board, card, advice) if advice else None)
        return self._board_screen(shown, body, self._move_buttons(shown, advice))

    def confirm_give_up(self, shown: Layout) -> Screen:
        owner, game = shown.user_id, shown.game_id
        buttons = [
            Button(_("Keep playing"), ShowBoard(owner, game), BLUE),
            Button(_("Yes, give up"), GiveUp(owner, game, shown.ply), RED),
            _rules_button(),
        ]
        board = shown.view.board
        body = lines(grid_with_note(board), self.give_up_question())
        return self._board_screen(shown, body, [buttons])

    def _board_screen(self, shown: Layout, body: str, rows: list[list[Button]]) -> Screen:
        unranked = _("You took a hint, so this game stays off the leaderboard.")
        text = lines(
            self.heading(shown),
            body,
            small(unranked) if shown.hinted else None,
            self.footnote(shown),
        )
        return Screen(text, rows, self.is_private, title=self.title(shown), tone=self.tone(shown))

    def _move_buttons(self, shown: Layout, advice: Advice | None) -> list[list[Button]]:
        move = shown.user_id, shown.game_id, shown.ply
        best = next(iter(advice.expected)) if advice else None
        slots = slot_buttons(shown.view.board, lambda slot: Place(*move, slot), best)
        label = _("Hint") if shown.hinted else _("Hint (unranks)")
        if advice:
            label = _("Hint (shown)")
        hint = Button(label, SolitaireHint(*move), is_disabled=bool(advice))
        others = [_rules_button(), Button(_("Give up"), AskGiveUp(*move))]
        return [*slots, [hint, *others] if self.has_hints else others]

    def _ending(self, shown: Layout) -> str:
        if shown.ran_out:
            return _("**Time ran out.** No score was recorded.")
        if shown.score is None:
            return _("**This game ended unfinished.** No score was recorded.")
        game_over = ngettext(
            "**Game over! You scored {count} points.**",
            "**Game over! You scored {count} points.**",
            shown.score,
        )
        return lines(scoring(shown.view.board), game_over, self.comparison(shown, shown.score))


class BoardPresenter(ModePresenter[BoardView]):
    """Any mode that is played on a board. It may bring its own `screens`."""

    screens = BoardScreens()

    def result(self, record: Record[BoardView]) -> str:
        score = record.seat.score
        return _("unfinished") if score is None else markup.points(score)

    def cards(self, record: Record[BoardView]) -> str:
        placed = Hand(card for _slot, card in sorted(record.view.board.items()))
        return f"`{placed}`" if placed else _("No cards placed")

    def tone(self, record: Record[BoardView]) -> Tone:
        return score_tone(record.seat.score)


class SolitairePresenter(BoardPresenter[SolitaireView]):
    mode = solitaire.MODE

    def title(self) -> str:
        return _("Solitaire")

    async def start(self, app: App, caller: Caller) -> Screen:
        return self.screens.board(await solitaire.deal(app, caller))


def screens_for(features: Features, shown: Layout) -> BoardScreens:
    presenter = features.modes[shown.kind]
    assert isinstance(presenter, BoardPresenter)
    return presenter.screens


def score_tone(score: int | None) -> Tone:
    return Tone.WON if (score or 0) >= GOOD_SCORE else Tone.LOST


def review_button(shown: Layout) -> Button:
    return Button(_("Review"), ShowReview(shown.user_id, shown.game_id))


def short_points(score: int) -> str:
    return ngettext("{count} pt", "{count} pts", score)


def _rules_button() -> Button:
    return Button(_("Rules"), ShowRules())


def _against_a_good_score(score: int) -> str:
    gap = abs(score - GOOD_SCORE)
    if not gap:
        return _("That meets the goal of {goal}.", goal=GOOD_SCORE)
    if score > GOOD_SCORE:
        return _("That beats the goal of {goal} by {gap}.", goal=GOOD_SCORE, gap=gap)
    return _("That misses the goal of {goal} by {gap}.", goal=GOOD_SCORE, gap=gap)
