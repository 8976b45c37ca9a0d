"""Casino blackjack's part of the contract."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.blackjack import Blackjack, BlackjackReview, BlackjackView, review
from core.blackjack.position import Position
from core.blackjack.reviews import Decision, decision
from core.coaching.grading import ask_for_grades
from core.modes.blackjack.replay import FORCED, RULES, add_move, chosen_moves, replay, stored_moves
from core.modes.contract import Choice, Json, Mode, Record
from core.modes.lifecycle import end_game
from core.modes.stakes import settle, wallet_of
from core.runtime.app import App
from core.runtime.findings import Findings
from core.storage.games import lock_game
from core.storage.rows import Game, State
from core.storage.transactions import BatchWriter, Reader, Writer
from core.twentyone.text import dealer_text

SCORECARD = "blackjack"


class BlackjackMode(Mode[BlackjackView]):
    kind = "blackjack"
    rules = RULES
    topic = "blackjack"
    scorecard = SCORECARD

    def finish(self, tx: BatchWriter, game: Game, played: Blackjack) -> None:
        settle(tx, game.seat, played.payout(), SCORECARD)
        ask_for_grades(tx, game.seat)
        end_game(tx, game, State.FINISHED)

    def view(self, game: Game, at: int) -> BlackjackView:
        return replay(game).view()

    def moves(self, game: Game, at: int) -> list[str]:
        return [move for move, _ in stored_moves(game)]

    def export(self, tx: Reader, record: Record[BlackjackView]) -> Json:
        view = record.view
        hands = [{"hand": str(hand.cards), "wager": hand.wager} for hand in view.hands]
        return {"dealer": dealer_text(view), "hands": hands}

    async def review(self, app: App, game: Game) -> BlackjackReview:
        return await app.worker.slow(review, replay(game).view(), *chosen_moves(game))

    def judge(self, game: Game, number: int) -> Callable[[], Decision] | None:
        moves, funds = chosen_moves(game)
        if not 1 <= number <= len(moves):
            return None
        then = replay(game, until=number - 1).view()
        return partial(decision, then, moves[number - 1], funds[number - 1])

    def choices(self, game: Game) -> list[Choice]:
        played, found = replay(replace(game, moves="")), []
        for ply, (move, funds) in enumerate(zip(*chosen_moves(game), strict=True)):
            code = Position.of(played.view(), funds).code
            found.append(
                Choice(code, move, is_counted=True, is_hinted=ply in game.seat.hinted_plies)
            )
            played = played.play(move, funds)
        return found

    def force_end(self, tx: Writer, game_id: int) -> None:
        if (game := lock_game(tx, game_id)) and not game.is_over:
            while not (played := replay(game)).is_over:
                add_move(game, FORCED, wallet_of(tx, game.seat).bankroll)
            self.finish(tx, game, played)

    def audit(self, tx: Reader, findings: Findings, game: Game) -> None:
        played, seat = replay(game), game.seat
        outcome = played.view().outcome()
        findings.compare("its state", game.state, State.FINISHED if outcome else State.OPEN)
        findings.compare("seat 0's outcome", seat.outcome, outcome)
        findings.compare("seat 0's payout", seat.payout, outcome and played.payout())
        findings.compare("seat 0's stake", seat.staked, played.staked)
        findings.compare("seat 0's score", seat.score, None)


MODE = BlackjackMode()
