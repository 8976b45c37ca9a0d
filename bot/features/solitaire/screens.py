"""A Solitaire board, and its hint."""

from collections.abc import Mapping

from bot.features.history.actions import ShowReview
from bot.features.solitaire import actions
from bot.framework import markup, notices
from bot.framework.markup import block, figures, lines, small
from bot.framework.screen import BLUE, GREY, RED, Button, Screen
from bot.framework.translation import N_, _, ngettext
from core.cards import Card
from core.modes.solitaire import Layout
from core.solitaire import Advice, text
from core.solitaire.scoring import DISCARD_SLOTS, ROWS, hand_points, hands

SLOTS_IN_A_HINT = 3

_BUTTON_ROWS = (ROWS[0], ROWS[1], (17, *ROWS[2], 18), (19, *ROWS[3], 20))
_UNRANKED = N_("You took a hint, so this score stays off the leaderboard.")


class BoardScreens:
    """Plain Solitaire's screens. Another mode overrides the parts in which it differs."""

    is_private = False
    has_hints = True

    def heading(self, shown: Layout) -> str | None:
        return None

    def footnote(self, shown: Layout) -> str | None:
        return notices.footnote(shown.note)

    def end_buttons(self, shown: Layout) -> list[Button]:
        again = actions.DealSolitaire(shown.user_id, shown.game_id)
        return [Button(_("Play again"), again, BLUE), review_button(shown)]

    def give_up_question(self) -> str:
        return _("**Give up this game?** No score is recorded.")

    def board(self, shown: Layout) -> Screen:
        if shown.is_over:
            status, rows = _ending(shown), [self.end_buttons(shown)]
        else:
            status, rows = self._turn(shown), self._move_buttons(shown)
        body = lines(self.heading(shown), grid(shown.view.board), status, self.footnote(shown))
        return Screen(body, rows, is_private=self.is_private)

    def confirm_give_up(self, shown: Layout) -> Screen:
        owner, game = shown.user_id, shown.game_id
        body = lines(self.heading(shown), grid(shown.view.board), self.give_up_question())
        buttons = [
            Button(_("Keep playing"), actions.ShowBoard(owner, game), BLUE),
            Button(_("Yes, give up"), actions.GiveUp(owner, game, shown.ply), RED),
        ]
        return Screen(body, [buttons], is_private=self.is_private)

    def _turn(self, shown: Layout) -> str:
        board = shown.view.board
        rules = markup.sentences(
            _("Make 21 in each row and column. Red slots are discards."),
            _("A hint makes the game unranked.") if self.has_hints else None,
        )
        return lines(
            _("**Card to place: {card}**", card=shown.view.card),
            _totals(board),
            None if board else small(rules),
        )

    def _move_buttons(self, shown: Layout) -> list[list[Button]]:
        board, move = shown.view.board, (shown.user_id, shown.game_id, shown.ply)

        def slot_button(slot: int) -> Button:
            style = RED if slot in DISCARD_SLOTS else GREY if slot in board else BLUE
            action = None if slot in board else actions.Place(*move, slot)
            return Button(str(board.get(slot, slot)), action, style)

        slots = [[slot_button(slot) for slot in row] for row in _BUTTON_ROWS]
        hint = [Button(_("Hint"), actions.SolitaireHint(*move))] if self.has_hints else []
        return [*slots, [*hint, Button(_("Give up"), actions.AskGiveUp(*move))]]


def grid(board: Mapping[int, Card]) -> str:
    return block(text.padded_grid(board))


def review_button(shown: Layout) -> Button:
    return Button(_("Review"), ShowReview(shown.user_id, shown.game_id))


def short_points(score: int) -> str:
    return _("{score} pts", score=score)


def hint(shown: Layout, advice: Advice) -> Screen:
    # The discards are all alike, so only the first is listed.
    spare = [slot for slot in advice.expected if slot in DISCARD_SLOTS][1:]
    slots = [slot for slot in advice.expected if slot not in spare][:SLOTS_IN_A_HINT]
    if slots[0] in DISCARD_SLOTS:
        best = _("**Best for {card}: discard {slot}.**", card=shown.view.card, slot=slots[0])
    else:
        best = _("**Best for {card}: slot {slot}.**", card=shown.view.card, slot=slots[0])
    body = lines(
        best,
        _("Expected final scores (exact):")
        if advice.exact
        else _("Expected final scores (estimates):"),
        figures([(_slot_name(slot), f"{advice.expected[slot]:.1f}") for slot in slots]),
        small(_(_UNRANKED)),
    )
    return Screen(body).as_private_message()


def _slot_name(slot: int) -> str:
    return _("Discard {slot}", slot=slot) if slot in DISCARD_SLOTS else _("Slot {slot}", slot=slot)


def _totals(board: Mapping[int, Card]) -> str:
    """The discards, and the running total of each row and column."""
    discards = " ".join(str(board.get(slot, slot)) for slot in DISCARD_SLOTS)
    totals = [f"{hand.tally or '-':>3}" for hand in hands(board)]
    rows, columns = _("Rows"), _("Columns")
    width = max(len(rows), len(columns)) + 1
    return block(
        _("Discards {slots}", slots=discards),
        rows.ljust(width) + "".join(totals[: len(ROWS)]),
        columns.ljust(width) + "".join(totals[len(ROWS) :]),
    )


def _ending(shown: Layout) -> str:
    if shown.score is None:
        return _("**This game ended unfinished.** No score was recorded.")
    return lines(
        _("Scoring the hands…"),
        _scoring(shown.view.board),
        ngettext(
            "**Game over! You scored {count} points.**",
            "**Game over! You scored {count} points.**",
            shown.score,
        ),
        small(_(_UNRANKED)) if shown.hinted else None,
    )


def _scoring(board: Mapping[int, Card]) -> str:
    """Each hand's tally and points."""
    rows = []
    for at, (hand, points) in enumerate(zip(hands(board), hand_points(board), strict=True)):
        if at < len(ROWS):
            name = _("Row {number}", number=at + 1)
        else:
            name = _("Col {number}", number=at + 1 - len(ROWS))
        remark = _("bust") if hand.is_bust else _("in two") if points == 10 else ""
        scored = ngettext("{count} pt", "{count} pts", points, count=str(points).rjust(2))
        rows.append(f"{name}  {hand.tally:>2} {remark:<7}{scored}")
    return block(*rows)
