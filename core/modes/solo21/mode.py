"""Solo 21's part of the contract, and what it shares with tables."""

from collections.abc import Callable
from functools import partial

from core.cards import Hand
from core.coaching.grading import ask_for_grades
from core.coaching.hints import is_known_whether_hinted
from core.modes.contract import Choice, Json, Mode, Record
from core.modes.lifecycle import end_game
from core.modes.solo21.leaderboards import SCORECARD, STREAK
from core.modes.solo21.replay import FORCED, RULES, add_move, chosen_moves, replay, stored_moves
from core.modes.stakes import settle
from core.runtime.app import App
from core.runtime.findings import Findings
from core.storage.games import lock_game
from core.storage.rows import Game, State
from core.storage.transactions import BatchWriter, Reader, Writer
from core.twentyone import Game21, Game21View, Move, Outcome
from core.twentyone.drills import Position
from core.twentyone.practice import COUNTED_TALLIES
from core.twentyone.review import Decision, RoundReview, decision, review
from core.twentyone.text import dealer_text


def finish_round(tx: BatchWriter, game: Game, played: Game21) -> None:
    """Pay every seat of a round that is over, and end the game."""
    for at, seat in enumerate(game.seats):
        settle(tx, seat, played.payout(at), SCORECARD)
        if seat.user_id and seat.outcome is Outcome.WIN:
            STREAK.post(tx, seat.user_id)
    end_game(tx, game, State.FINISHED)


class TwentyOneMode(Mode[Game21View | None]):
    """Any round of the Game of 21. Its view is None until the deal."""

    rules = RULES
    scorecard = SCORECARD

    def view(self, game: Game, at: int) -> Game21View | None:
        return replay(game).view() if game.deck else None

    def moves(self, game: Game, at: int) -> list[str]:
        return [move for seat, move in stored_moves(game) if seat == at]

    def export(self, tx: Reader, record: Record[Game21View | None]) -> Json:
        if not (view := record.view):
            return {}
        return {"dealer": dealer_text(view), "hand": str(view.players[record.seat_index].hand)}

    def audit(self, tx: Reader, findings: Findings, game: Game) -> None:
        played = replay(game)
        findings.compare("its state", game.state, State.FINISHED if played.is_over else State.OPEN)
        for at, seat in enumerate(game.seats):
            name = f"seat {seat.position}"
            outcome = played.outcome(at) if played.is_over else None
            findings.compare(f"{name}'s outcome", seat.outcome, outcome)
            findings.compare(f"{name}'s payout", seat.payout, outcome and played.payout(at))
            findings.compare(f"{name}'s stake", seat.staked, seat.wager)
            findings.compare(f"{name}'s score", seat.score, None)


class Solo21(TwentyOneMode):
    kind = "21"
    topic = "21"

    def finish(self, tx: BatchWriter, game: Game, played: Game21) -> None:
        ask_for_grades(tx, game.seat)
        finish_round(tx, game, played)

    async def review(self, app: App, game: Game) -> RoundReview:
        return await app.worker.slow(review, replay(game).view(), chosen_moves(game))

    def judge(self, game: Game, number: int) -> Callable[[], Decision] | None:
        moves = chosen_moves(game)
        if not 1 <= number <= len(moves):
            return None
        return partial(decision, replay(game).view(), number, moves[number - 1])

    def choices(self, game: Game) -> list[Choice]:
        view, seat, found = replay(game).view(), game.seat, []
        for ply, move in enumerate(chosen_moves(game)):
            hand = Hand(view.players[0].hand[: ply + 2])
            # Hitting on 11 or less is never wrong, and is the slowest to solve.
            if move is Move.HOLD or hand.tally >= COUNTED_TALLIES.start:
                is_counted = hand.tally in COUNTED_TALLIES and is_known_whether_hinted(seat, ply)
                code = Position(view.face_up, hand).code
                found.append(Choice(code, move, is_counted, ply in seat.hinted_plies))
        return found

    def force_end(self, tx: Writer, game_id: int) -> None:
        if (game := lock_game(tx, game_id)) and not game.is_over:
            add_move(game, 0, FORCED)
            self.finish(tx, game, replay(game))


MODE = Solo21()
