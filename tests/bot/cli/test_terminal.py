import os
import re
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import terminal
from bot.cli.main import app
from core.cards import Deck
from core.solitaire import Rival

TWENTYONE = [sys.executable, "-c", "from bot.cli.main import app; app()"]
CARD_QUESTION = "Do you want another card?"

# Dealt player, dealer, player, dealer. The dealer takes 7C and has 20; then come the hits.
THIRTEEN = "KH 9S 3D 4D 7C"
BEST_BOARD = "AS 2C 3C 5C KS QS 4C 4D 2D AH 7C 8C 6C 8D 6D 7D"


@pytest.fixture
def play(monkeypatch):
    def play(command, cards, *typed):
        monkeypatch.setattr(terminal, "fresh_deck", lambda: Deck.stacked(Deck.parse(cards)))
        lines = "".join(f"{line}\n" for line in typed)
        result = CliRunner().invoke(app, ["play", *command.split()], input=lines)
        assert result.exit_code == 0, result.exception
        return result.output

    return play


@pytest.mark.parametrize(("card", "left"), [("8H", "$27.50"), ("7H", "$20.00"), ("2H", "$15.00")])
def test_a_round_is_won_tied_or_lost(play, card, left):
    output = play("21", f"{THIRTEEN} {card}", "5", "Y", "N", "n")
    assert "Dealer  ?? 4D 7C\nYou     KH 3D (13)" in output
    assert "Wager $5.00\nBankroll $15.00" in output
    assert f"Dealer  9S 4D 7C (20)\nYou     KH 3D {card}" in output
    assert f"You leave with {left}." in output


def test_the_hole_card_is_hidden_until_the_round_ends(play):
    assert "9S" not in play("21", f"{THIRTEEN} 8H", "5", "y")


def test_the_bankroll_carries_over_until_the_player_is_broke(play):
    output = play("21", f"{THIRTEEN} QH", "5", "y", "y", "all", "y")
    assert "You bust and lose $15.00." in output
    assert output.count("play again?") == 1
    assert output.endswith("You are broke. Thanks for playing.\n")


def test_a_refused_wager_is_asked_for_again(play):
    output = play("21", THIRTEEN, "abc", "21", "-.6", "5")
    assert "You entered abc. This is not a valid number.\n" in output
    assert "Enter an amount less than or equal to $20.00\n" in output
    assert "Your wager must be more than $0.00.\n" in output
    assert output.count("What is your wager?") == 4


@pytest.mark.parametrize("entry", ["maybe", "yes", "No", "", "hint"])
def test_only_y_and_n_answer_a_question(play, entry):
    output = play("21", THIRTEEN, "5", entry, "n", entry, "n")
    error = f"Your entry {entry} is not a correct response.\n"
    assert error + CARD_QUESTION in output
    assert error + "Do you want to play again?" in output


def test_the_coach_gives_the_odds_and_makes_no_move(play):
    output = play("21 --coach", "10S 9S 6D KH", "5", "HINT")
    assert "Best move: Hit." in output
    assert "Hit: win 18.9% · tie 6.8% · lose 74.3%\n" in output
    assert "Hold: win 10.8% · tie 8.1% · lose 81.1%\n" in output
    assert (output.count(CARD_QUESTION), output.count("You     ")) == (2, 1)


def test_solitaire_is_scored_when_sixteen_slots_are_full(play):
    output = play("solitaire", f"9H {BEST_BOARD}", 18, *range(1, 17))
    assert "Discards 17 9H 19 20" in output
    assert "The hands are being scored." in output
    assert output.endswith("Game over! You scored 67 points.\n")


def test_a_rival_moves_after_each_move_and_is_scored_at_the_end(play):
    theirs = Rival.SHARP.play(Deck.stacked(Deck.parse(BEST_BOARD)))
    output = play("solitaire --rival SHARP", BEST_BOARD, "x", *range(1, 17))
    assert output.partition("not a valid number")[0].count("Sharp") == 1
    assert (
        re.findall(r"Sharp (?:put|discarded) (\w+)(?: in slot (\d+))?\.", output)
        == [(str(card), str(slot) if slot <= 16 else "") for slot, card in theirs.board.items()][
            :16
        ]
    )
    assert output.endswith(f"Sharp scored {theirs.score} points. You win!\n")


def test_an_unknown_rival_gets_the_list():
    result = CliRunner().invoke(app, ["play", "solitaire", "--rival", "boss"])
    assert result.exit_code == 2
    assert all(rival in result.output for rival in Rival)


def test_the_grid_is_separated_by_tabs(play):
    output = play("solitaire", "KH 2D AS 7C 9H", 2, 6, 10, 15)
    grid = "1\tKH\t3\t4\t5\n2D\t7\t8\t9\tAS\n\t11\t12\t13\t\n\t14\t7C\t16\n"
    assert f"{grid}Card to place: 9H\n" in output


@pytest.mark.parametrize(
    ("entry", "error"),
    [
        ("1", "Slot 1 already holds KH."),
        ("21", "There is no slot 21."),
        ("-1", "There is no slot -1."),
        *((text, "This is not a valid number.") for text in ["x", "", "2.5", "1_0", "²", "hint"]),
        pytest.param("9" * 5_000, "This is not a valid number.", id="endless"),
    ],
)
def test_a_bad_slot_is_asked_for_again(play, entry, error):
    output = play("solitaire", "KH 2D", 1, entry)
    assert error in output
    assert output.count("Which slot for 2D?") == 2


def test_the_coach_names_the_best_slots(play):
    output = play("solitaire --coach", BEST_BOARD, "hint", *range(1, 16), "hint")
    assert "(estimates)" in output
    assert "(exact), best first:\n  Slot 16     67.0\n" in output


@pytest.mark.parametrize("game", ["21", "solitaire"])
def test_odd_bytes_and_the_end_of_input_leave_no_traceback_or_file(game, tmp_path):
    result = subprocess.run(
        [*TWENTYONE, "play", game],
        input=b"\xff\xfe\n",
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"not a valid number" in result.stdout
    assert not list(tmp_path.iterdir())


def test_blackjack_splits_doubles_and_carries_the_bankroll(play):
    output = play("blackjack", "8S KC 8H 9C 3S 2H KS QH", "5", "P", "double", "h", "s", "n")
    assert "Dealer  ?? 9C\nYou     8S 8H (16)\nWager $5.00\nBankroll $15.00" in output
    assert "Hand 1  8S 3S KS (21)\nHand 2  8H 2H (10)\nWager $15.00\nBankroll $5.00" in output
    assert "Hand 2: hit, stand or double? (h/s/d) " in output
    assert output.count("KC") == 1
    assert "Hand 1 wins and hand 2 wins.\nYou win $15.00!" in output
    assert "You leave with $35.00." in output


@pytest.mark.parametrize(
    ("cards", "typed", "ending"),
    [
        ("AS 5C KS 6C", [], "Blackjack pays 3 to 2.\nYou win $7.50!"),
        ("9S AC KS KC", [], "The dealer has blackjack.\nYou lose $5.00."),
        ("AS AC KS KC", [], "You both have blackjack.\nA tie."),
        ("KS KC 6S 6C QS", ["hit"], "You bust.\nYou lose $5.00."),
        ("KS KC 6S 6C QS", ["stand"], "The dealer takes QS and busts.\nYou win $5.00!"),
    ],
)
def test_blackjack_says_how_a_round_ended(play, cards, typed, ending):
    assert ending in play("blackjack", cards, "5", *typed)


def test_blackjack_says_why_a_move_is_refused_and_asks_again(play):
    output = play("blackjack", "KS KC 6S 7C", "15", "d", "p", "hint", "s", "n")
    assert "That move takes another $15.00, and you have $5.00." in output
    assert "You can split only" in output
    assert "Your entry hint is not a correct response." in output
    assert output.count("Hit or stand? (h/s) ") == 4
    assert "You leave with $5.00." in output


def test_the_blackjack_coach_values_the_moves_that_can_be_made(play):
    output = play("blackjack --coach", "10S 9S 6D KH", "5", "hint")
    assert "Best move: Hit. Standing loses 77% of the time" in output
    assert "Stand: -54.3%\nHit: -50.7%\nDouble: -101.4%\n" in output
    assert "% (estimate)\n" in play("blackjack --coach", "8S 9S 8D 6H", "5", "hint")
    assert "Split:" not in play("blackjack --coach", "8S 9S 8D 6H", "all", "hint")


def test_ctrl_c_leaves_no_traceback(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: signal.default_int_handler(signal.SIGINT, None))
    result = CliRunner().invoke(app, ["play", "21"])
    assert (result.exit_code, result.stderr) == (130, "")
    assert result.stdout.endswith("Goodbye.\n")


@pytest.mark.parametrize("module", ["bot.cli.entry", "bot.cli.run_or_demo"])
def test_a_worker_can_import_the_main_module_without_the_command(module):
    code = f"import sys, {module}; print(*sys.modules)"
    assert "typer" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_the_command_imports_nothing_heavy_until_it_is_needed():
    code = "import sys, bot.cli.main, bot.cli.terminal_blackjack; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"discord", "sqlalchemy", "pydantic", "numpy"} & set(loaded)
