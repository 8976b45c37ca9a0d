"""Both players' luck and mistakes, side by side."""

from collections.abc import Sequence

from bot.features.duel import screens
from bot.features.reviews.actions import ShowReview
from bot.features.solitaire.review import coach_note, split
from bot.framework.markup import block, lines, small
from bot.framework.screen import Button, Screen
from core.modes.duel import DuelState
from core.solitaire import SolitaireReview
from core.translation import _

LETTERS = "AB"  # head the columns, as a name may not fit or line up


def comparison(state: DuelState, reviews: Sequence[SolitaireReview | None], viewer: int) -> Screen:
    labels = ["", _("Expected"), _("Luck"), _("Mistakes"), _("Score")]
    columns = [[letter, *_column(each)] for letter, each in zip(LETTERS, reviews, strict=True)]
    width = max(map(len, labels))
    rows = [f"{label:<{width}}{a:>7}{b:>7}" for label, a, b in zip(labels, *columns, strict=True)]
    stored = [each for each in reviews if each]
    is_unfinished = any(each.score is None for each in stored)
    text = lines(
        screens.verdict(state),
        *(f"`{at}` {screens.name(each)}" for at, each in zip(LETTERS, state.players, strict=True)),
        block(*rows),
        coach_note(stored[0]) if stored else None,
        small(_("~ is what an unfinished board was on course for.")) if is_unfinished else None,
        small(_("A mistake costs what it loses on average, over all the cards that could come.")),
    )
    me = state.player(viewer)
    mine = [Button(_("My moves"), ShowReview(viewer, me.game_id))] if me and me.game_id else []
    return Screen(text, [mine], title=_("Review · Duel")).as_private_message()


def _column(review: SolitaireReview | None) -> list[str]:
    if not review:
        return ["-"] * 4
    *parts, end = split(review)
    return [*parts, f"~{end}" if review.score is None else end]
