"""The parts of a round's screen that the games share."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.framework.actions import Action
from bot.framework.markup import NARROW_WIDTH, block, wrapped
from bot.framework.screen import BLUE, GREEN, GREY, Button, Tone
from core.cards import Hand
from core.money import dollars
from core.play.modes import Record
from core.translation import N_, _
from core.twentyone import Outcome, text

TONES = {None: Tone.OPEN, Outcome.WIN: Tone.WON, Outcome.TIE: Tone.TIED, Outcome.LOSE: Tone.LOST}

SEASON_ENDED = N_("The season ended before you finished this round.")


def hands_block(view: text.DealerView, *players: tuple[str, Hand]) -> str:
    rows = [(_("Dealer"), text.dealer_text(view))]
    rows += [(label, text.hand_text(hand)) for label, hand in players]
    indent = max(len(label) for label, _cards in rows) + 2
    return block(*(wrapped(label.ljust(indent) + cards, indent) for label, cards in rows))


def round_result(record: Record[Any]) -> str:
    if not (gain := record.gain):
        return _("unfinished") if gain is None else _("tied")
    amount = dollars(abs(gain))
    return _("won {amount}", amount=amount) if gain > 0 else _("lost {amount}", amount=amount)


def history_cards(view: text.DealerView, hands: Iterable[Hand]) -> str:
    own = " / ".join(map(text.hand_text, hands))
    return _("`{hand}` vs `{dealer}`", hand=own, dealer=text.dealer_text(view))


def result(gain: int, *, is_bust: bool) -> str:
    if gain > 0:
        return _("You win {amount}!", amount=dollars(gain))
    if not gain:
        return _("A tie. Your wager is returned.")
    if is_bust:
        return _("You bust and lose {amount}.", amount=dollars(-gain))
    return _("You lose {amount}.", amount=dollars(-gain))


def best_move(label: str) -> str:
    return _("**Best move: {move}.**", move=label)


def hint_table(heading: Sequence[str], *rows: Sequence[str]) -> str:
    """Each row is a move's name and then its figures. `heading` names the figures."""
    cells = [("", *heading), *rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    table = [(move, " ".join(map(str.rjust, figures, widths))) for move, *figures in cells]
    if first + 1 + len(table[0][1]) <= NARROW_WIDTH:
        return block(*(f"{move:<{first}} {figures}" for move, figures in table))
    # In some languages the names are too long for that, so each gets a line of its own.
    return block(*(part for row in table for part in row if part))


def move_button(label: str, action: Action, best: str | None, *, is_legal: bool = True) -> Button:
    """`best` is the label of the move that a hint recommends, if a hint is showing."""
    if label == best:
        return Button(f"{label} ★", action, GREEN)
    return Button(label, action, GREY if best or not is_legal else BLUE, is_disabled=not is_legal)
