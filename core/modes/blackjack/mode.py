"""Casino blackjack's part of the contract."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.blackjack import Blackjack, BlackjackReview, BlackjackView, Move, practice, review
from core.blackjack.position import Position
from core.blackjack.reasons import Advice, advise
from core.blackjack.reviews import Decision, decision
from core.modes.blackjack.replay import FORCED, RULES, add_move, chosen_moves, replay, stored_moves
from core.modes.contract import Choice, Coached, Json, Record, Topic
from core.modes.features import Feature
from core.modes.lifecycle import end_game
from core.modes.rounds import Round, RoundMode, take_hint
from core.modes.stakes import settle, stake, wallet_of
from core.runtime.app import App, Caller
from core.runtime.findings import Findings
from core.storage.games import lock_game
from core.storage.rows import Game, State, Wallet
from core.storage.transactions import BatchWriter, Reader, Writer
from core.translation import N_
from core.twentyone.text import dealer_text

SCORECARD = "blackjack"
TOPIC = Topic(N_("blackjack"), practice.moves, practice.new_position, practice.judge, practice.cost)


class BlackjackMode(
    RoundMode[BlackjackView, Move], Coached[BlackjackView, BlackjackReview, Decision]
):
    kind = "blackjack"
    rules = RULES
    scorecard = SCORECARD
    topic = TOPIC

    def begin(self, tx: BatchWriter, game: Game) -> BlackjackView:
        return self._settle_if_over(tx, game, replay(game))

    def move(self, tx: BatchWriter, game: Game, wallet: Wallet, move: Move) -> BlackjackView:
        played = replay(game).play(move, wallet.bankroll)
        add_move(game, move, wallet.bankroll)
        if extra := played.staked - game.seat.staked:
            stake(tx, wallet, game.seat, extra)
        return self._settle_if_over(tx, game, played)

    def view(self, tx: Reader, game: Game, at: int) -> BlackjackView:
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
            self._settle_if_over(tx, game, played)

    def audit(self, tx: Reader, findings: Findings, game: Game) -> None:
        played, seat = replay(game), game.seat
        outcome = played.view().outcome()
        findings.compare("its state", game.state, State.FINISHED if outcome else State.OPEN)
        findings.compare("seat 0's outcome", seat.outcome, outcome)
        findings.compare("seat 0's payout", seat.payout, outcome and played.payout())
        findings.compare("seat 0's stake", seat.staked, played.staked)
        findings.compare("seat 0's score", seat.score, None)

    def _settle_if_over(self, tx: BatchWriter, game: Game, played: Blackjack) -> BlackjackView:
        if played.is_over:
            settle(tx, self, game.seat, played.payout())
            end_game(tx, game, State.FINISHED)
        return played.view()


MODE = BlackjackMode()
FEATURE = Feature("blackjack", modes=[MODE])

resume, deal, play = MODE.resume, MODE.deal, MODE.play


async def hint(
    app: App, caller: Caller, game_id: int, ply: int
) -> tuple[Round[BlackjackView], Advice | None]:
    return await take_hint(app, caller, MODE, _advise, game_id, ply)


async def _advise(app: App, shown: Round[BlackjackView]) -> Advice:
    return await app.worker.quick(advise, shown.view, shown.funds.bankroll)
