"""What the drills of the games for money share."""

from bot.features.rounds.screens import best_move
from bot.framework.markup import lines, sentences
from core.translation import _


def verdict_text(move: str, best: str, cost: float, reason: str | None) -> str:
    """`move` and `best` are the buttons' labels, and `cost` is a share of the wager."""
    if not cost:
        return sentences(best_move(move), reason)
    share = f"{max(cost, 0.001):.1%}"
    return lines(
        sentences(best_move(best), reason),
        _("Your move, {move}, costs {share} of the wager on average.", move=move, share=share),
    )
