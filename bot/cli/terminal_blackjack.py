"""Casino blackjack as a dialog in a terminal."""

from functools import partial

from bot.cli import terminal
from core.blackjack import Blackjack, BlackjackView, Move, odds, text
from core.blackjack.reasons import reason
from core.errors import Refusal
from core.money import dollars

_KEYS = {Move.HIT: "h", Move.STAND: "s", Move.DOUBLE: "d", Move.SPLIT: "p"}
_ANSWERS = {answer: move for move, key in _KEYS.items() for answer in (key, move.value)}


def play_blackjack(*, coach: bool) -> None:
    print("Casino blackjack. You play first, and the dealer stands on 17.")
    print("A win pays 1 to 1, and a blackjack 3 to 2.")
    terminal.play_rounds(partial(_play_round, coach=coach))


def _play_round(wager: int, bankroll: int, *, coach: bool) -> int:
    game = Blackjack.deal(terminal.fresh_deck(), wager)
    while not game.is_over:
        _show_round(game.view(), bankroll)
        after = _ask_and_play(game, bankroll, coach)
        bankroll -= after.staked - game.staked
        game = after
    bankroll += game.payout()
    _show_round(game.view(), bankroll)
    return bankroll


def _show_round(view: BlackjackView, bankroll: int) -> None:
    print(f"\n{text.hands_text(view)}")
    if view.is_over:
        print(text.result_text(view))
    print(f"Wager {dollars(view.staked)}\nBankroll {dollars(bankroll)}")


def _ask_and_play(game: Blackjack, bankroll: int, coach: bool) -> Blackjack:
    view = game.view()
    hint = partial(_hint, view, bankroll) if coach else None
    while True:
        answer = terminal.ask(_question(view, bankroll, coach), _ANSWERS, hint)
        try:
            return game.play(_ANSWERS[answer], bankroll)
        except Refusal as refusal:
            print(refusal)


def _question(view: BlackjackView, bankroll: int, coach: bool) -> str:
    moves = view.moves(bankroll)
    hand = f"hand {view.turn + 1}: " if view.is_split else ""
    keys = "/".join(_KEYS[move] for move in moves) + ("/hint" if coach else "")
    return f"{hand}{', '.join(moves[:-1])} or {moves[-1]}? ({keys}) ".capitalize()


def _hint(view: BlackjackView, bankroll: int) -> str:
    advice, why = odds(view, bankroll), reason(view, bankroll)
    lines = [
        f"Best move: {advice.best.title()}. {text.reason_text(why) if why else ''}".rstrip(),
        "Expected gain, as a share of your first wager:",
    ]
    return "\n".join(lines + [text.gain_text(advice, move) for move in advice.gains])
