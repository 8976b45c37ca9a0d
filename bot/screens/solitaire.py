"""A Solitaire board, its hint, and the daily deal's result."""

from bot.screens import actions, markup
from bot.screens.markup import block, lines, note, small
from bot.screens.screen import BLUE, GREEN, GREY, RED, Button, Row, Screen
from core.services.daily import Result, date_of
from core.services.lifecycle import Note
from core.services.solitaire import Layout
from core.services.terms import Board
from core.solitaire import Advice, text
from core.solitaire.scoring import DISCARD_SLOTS, ROWS

_BUTTON_ROWS = (ROWS[0], ROWS[1], (17, *ROWS[2], 18), (19, *ROWS[3], 20))
_SQUARES = {10: "🟪", 7: "🟩", 5: "🟨", 4: "🟨", 3: "🟧", 2: "🟧", 1: "⬜", 0: "🟥"}
_HOW = "Make 21 in each row and column. Red slots are discards."
_UNRANKED = "You took a hint, so this score stays off the leaderboard."


def _title(day: int | None) -> str | None:
    return None if day is None else f"**Daily deal · {markup.day(date_of(day))}**"


def board(shown: Layout, unfinished: int | None = None) -> Screen:
    """`unfinished` is yesterday's daily deal, if it can still be played."""
    body, rows = _ended(shown) if shown.is_over else _open(shown)
    if unfinished:
        yesterday = Button("Finish yesterday's", actions.ShowBoard(shown.user_id, unfinished))
        rows[-1] = [*rows[-1], yesterday]
    why = note(shown.note)
    if shown.is_over and shown.note is Note.RESUMED:
        why = small("One attempt a day. The next deal opens at midnight UTC.")
    grid = block(text.padded_grid(shown.view.board))
    return Screen(lines(_title(shown.day), grid, body, why), rows, is_private=shown.day is not None)


def _open(shown: Layout) -> tuple[str, list[Row]]:
    cards, move = shown.view.board, (shown.user_id, shown.game_id, shown.ply)

    def slot_button(slot: int) -> Button:
        style = RED if slot in DISCARD_SLOTS else GREY if slot in cards else BLUE
        action = None if slot in cards else actions.Place(*move, slot)
        return Button(str(cards.get(slot, slot)), action, style)

    hint = [Button("Hint", actions.SolitaireHint(*move))] if shown.day is None else []
    rows: list[Row] = [[slot_button(slot) for slot in row] for row in _BUTTON_ROWS]
    rows.append([*hint, Button("Give up", actions.AskGiveUp(*move))])
    body = lines(
        f"**Card to place: {shown.view.card}**",
        block(text.discards_text(cards), text.totals_text(cards)),
        small(None if cards else _HOW + (" A hint makes the game unranked." if hint else "")),
    )
    return body, rows


def _ended(shown: Layout) -> tuple[str, list[Row]]:
    owner, game = shown.user_id, shown.game_id
    review = Button("Review", actions.ShowReview(owner, game))
    if shown.day is None:
        buttons = [Button("Play again", actions.DealSolitaire(owner, game), BLUE), review]
    else:
        ranks = Button("Leaderboard", actions.BoardPage(0, Board.DAILY, False, 0))
        share = [] if shown.score is None else [Button("Share", actions.Share(owner, game), GREEN)]
        buttons = [*share, review, ranks]
    if shown.score is None:
        return "**This game ended unfinished.** No score was recorded.", [buttons]
    body = lines(
        "Scoring the hands…",
        block(text.scoring_text(shown.view.board)),
        f"**{text.game_over_text(shown.score)}**",
        small(_UNRANKED if shown.hinted else None),
    )
    return body, [buttons]


def confirm_give_up(shown: Layout) -> Screen:
    owner, game = shown.user_id, shown.game_id
    cost = "" if shown.day is None else ", and there is no second attempt"
    body = lines(
        _title(shown.day),
        block(text.padded_grid(shown.view.board)),
        f"**Give up this game?** No score is recorded{cost}.",
    )
    buttons = [
        Button("Keep playing", actions.ShowBoard(owner, game), BLUE),
        Button("Yes, give up", actions.GiveUp(owner, game, shown.ply), RED),
    ]
    return Screen(body, [buttons], is_private=shown.day is not None)


def hint(shown: Layout, advice: Advice) -> Screen:
    best = text.best_slots(advice.expected)
    body = lines(
        f"**Best for {shown.view.card}: {best[0][0].lower()}.**",
        f"Expected final scores ({'exact' if advice.exact else 'estimates'}):",
        markup.figures(best),
        small(_UNRANKED),
    )
    return Screen(body).aside()


def shared(name: str, result: Result) -> Screen:
    squares = [_SQUARES[points] for points in result.hand_points]
    body = lines(
        _title(result.day),
        f"**{markup.name(name)}** scored **{markup.count(sum(result.hand_points), 'point')}**",
        f"{''.join(squares[: len(ROWS)])} rows",
        f"{''.join(squares[len(ROWS) :])} columns",
        f"Streak: {markup.count(result.streak, 'day')}",
    )
    return Screen(body, [[Button("Play today's deal", actions.Start("daily"), BLUE)]], is_new=True)
