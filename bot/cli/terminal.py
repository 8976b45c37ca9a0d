"""The games as dialogs in a terminal, on the same rules as the bot."""

import io
import re
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import partial

from core.cards import Card, Deck
from core.errors import Refusal
from core.money import STARTING_BANKROLL, BadWager, dollars, parse_wager
from core.shuffle import new_secret, shuffle
from core.solitaire import BlackjackSolitaire, Rival, advise
from core.solitaire import text as board_text
from core.solitaire.scoring import DISCARD_SLOTS
from core.text import echo
from core.twentyone import Game21, Game21View, Move, odds, text

# Shared by the games


@contextmanager
def session() -> Iterator[None]:
    """Exit quietly on end of input or Ctrl-C, and replace characters that cannot be encoded."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        yield
    except EOFError:
        print("\nGoodbye.")
    except KeyboardInterrupt:
        print("\nGoodbye.")
        sys.exit(130)


def fresh_deck() -> Deck:
    return shuffle(new_secret())


def play_rounds(play_round: Callable[[int, int], int]) -> None:
    """`play_round` takes the wager and the rest of the bankroll, and returns the new bankroll."""
    bankroll = STARTING_BANKROLL
    print(f"Bankroll {dollars(bankroll)}")
    while True:
        wager = _ask_wager(bankroll)
        bankroll = play_round(wager, bankroll - wager)
        if not bankroll:
            print("You are broke. Thanks for playing.")
            return
        if not _ask_yes_or_no("Do you want to play again? (y/n) "):
            print(f"You leave with {dollars(bankroll)}. Thanks for playing.")
            return


def ask(question: str, answers: Container[str], hint: Callable[[], str] | None = None) -> str:
    while True:
        entry = input(question)
        answer = entry.strip().lower()
        if answer in answers:
            return answer
        if hint and answer == "hint":
            print(hint())
        else:
            print(f"Your entry {echo(entry)} is not a correct response.")


def _ask_wager(bankroll: int) -> int:
    while True:
        try:
            return parse_wager(input("What is your wager? "), bankroll)
        except BadWager as refusal:
            print(refusal)


def _ask_yes_or_no(question: str, hint: Callable[[], str] | None = None) -> bool:
    return ask(question, ("y", "n"), hint) == "y"


# The Game of 21


def play_21(*, coach: bool) -> None:
    print("Game of 21. The dealer plays first, and a win pays 1.5 times your wager.")
    play_rounds(partial(_round_of_21, coach=coach))


def _round_of_21(wager: int, bankroll: int, *, coach: bool) -> int:
    game = Game21.deal(fresh_deck(), wager)
    while not game.is_over:
        _show_round(game.view(), bankroll)
        game = game.play(_ask_move(game.view(), coach))
    bankroll += game.payout()
    _show_round(game.view(), bankroll)
    return bankroll


def _show_round(view: Game21View, bankroll: int) -> None:
    print(f"\n{text.hands_text(view)}\n{text.dealer_story(view)}")
    if view.outcome():
        print(text.result_text(view))
    print(f"Wager {dollars(view.players[0].wager)}\nBankroll {dollars(bankroll)}")


def _ask_move(view: Game21View, coach: bool) -> Move:
    question = f"Do you want another card? ({'y/n/hint' if coach else 'y/n'}) "
    hint = (lambda: _hint_21(view)) if coach else None
    return Move.HIT if _ask_yes_or_no(question, hint) else Move.HOLD


def _hint_21(view: Game21View) -> str:
    player = view.players[0]
    chances = odds(view.face_up, player.hand)
    lines = [f"Best move: {chances.best.title()}. {text.reason_text(chances)}"]
    for move in Move:
        lines.append(text.chances_text(move, chances.of(move)))
        lines.append(f"  {text.gain_text(chances.of(move), player.wager)}")
    return "\n".join(lines)


# Solitaire


def play_solitaire(*, coach: bool, rival: Rival | None = None) -> None:
    print("Blackjack Solitaire. Fill slots 1 to 16, making each row and column close to 21.")
    print("Slots 17 to 20 are discards.")
    game = BlackjackSolitaire(fresh_deck())
    theirs = rival.play(game.deck) if rival else None
    if rival:
        print(f"{rival.title()} gets the same cards, and averages {rival.average} points.")
    while card := game.card:
        print(f"\n{board_text.tabbed_grid(game.board)}\nCard to place: {card}")
        print(f"{board_text.discards_text(game.board)}\n{board_text.totals_text(game.board)}")
        game = _place(game, card, coach)
        if rival and theirs:
            print(_rivals_move(rival.title(), theirs, len(game.moves)))
    print(f"\n{board_text.tabbed_grid(game.board)}\n\nThe hands are being scored.")
    print(board_text.scoring_text(game.board))
    print(board_text.game_over_text(game.score or 0))
    if rival and theirs:
        print(f"\n{board_text.tabbed_grid(theirs.board)}")
        print(_rivals_result(rival.title(), theirs.score or 0, game.score or 0))


def _rivals_move(name: str, theirs: BlackjackSolitaire, number: int) -> str:
    if number > len(theirs.moves):
        return f"{name}'s board is already full."
    card, slot = theirs.deck[number - 1], theirs.moves[number - 1]
    if slot in DISCARD_SLOTS:
        return f"{name} discarded {card}."
    return f"{name} put {card} in slot {slot}."


def _rivals_result(name: str, theirs: int, mine: int) -> str:
    verdict = "You win!" if mine > theirs else f"{name} wins." if mine < theirs else "A draw."
    return f"{name} scored {theirs} point{'s' * (theirs != 1)}. {verdict}"


def _place(game: BlackjackSolitaire, card: Card, coach: bool) -> BlackjackSolitaire:
    while True:
        entry = input(f"Which slot for {card}? ({'1-20 or hint' if coach else '1-20'}) ").strip()
        if coach and entry.lower() == "hint":
            print(_hint_solitaire(game, card))
        elif not re.fullmatch(r"[-+]?\d{1,40}", entry):
            print(f"You entered {echo(entry)}. This is not a valid number.")
        else:
            try:
                return game.place(int(entry))
            except Refusal as refusal:
                print(refusal)


def _hint_solitaire(game: BlackjackSolitaire, card: Card) -> str:
    advice = advise(game.board, card)
    best = board_text.best_slots(advice.expected)
    lines = [f"Expected final score ({'exact' if advice.exact else 'estimates'}), best first:"]
    return "\n".join(lines + [f"  {slot:<10}  {score}" for slot, score in best])
