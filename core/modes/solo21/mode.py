"""The Game of 21 alone against the dealer, and what it shares with tables."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from core.cards import Hand
from core.coaching.hints import is_known_whether_hinted
from core.coaching.mistakes import mistakes_of
from core.modes.contract import Choice, Coached, Json, Record, Topic
from core.modes.features import Feature
from core.modes.lifecycle import end_game
from core.modes.rounds import Round, RoundMode, take_hint
from core.modes.solo21.leaderboards import SCORECARD, STREAK
from core.modes.solo21.replay import (
    FORCED,
    RULES,
    add_move,
    chosen_moves,
    moves_of,
    replay,
)
from core.modes.stakes import settle
from core.runtime.app import App, Caller
from core.runtime.findings import Findings
from core.runtime.use_cases import read
from core.storage.games import lock_game
from core.storage.rows import Game, State, Wallet
from core.storage.transactions import BatchWriter, Reader, Writer
from core.translation import N_
from core.twentyone import Game21, Game21View, Move, Odds, Outcome, odds, practice
from core.twentyone.drills import Position
from core.twentyone.habits import Habit, habit
from core.twentyone.practice import COUNTED_TALLIES
from core.twentyone.review import Decision, RoundReview, decision, review
from core.twentyone.text import dealer_text

TOPIC = Topic(N_("21"), practice.moves, practice.new_position, practice.judge, practice.cost)


def finish_round(tx: BatchWriter, game: Game, played: Game21) -> None:
    """Pay every seat of a round that is over, and end the game."""
    for at, seat in enumerate(game.seats):
        settle(tx, MODE, seat, played.payout(at))
        if seat.user_id and seat.outcome is Outcome.WIN:
            STREAK.post(tx, seat.user_id)
    end_game(tx, game, State.FINISHED)


def exported_hands(view: Game21View, at: int) -> Json:
    return {"dealer": dealer_text(view), "hand": str(view.players[at].hand)}


def audit_round(findings: Findings, game: Game) -> None:
    played = replay(game)
    findings.compare("its state", game.state, State.FINISHED if played.is_over else State.OPEN)
    for at, seat in enumerate(game.seats):
        name = f"seat {seat.position}"
        outcome = played.outcome(at) if played.is_over else None
        findings.compare(f"{name}'s outcome", seat.outcome, outcome)
        findings.compare(f"{name}'s payout", seat.payout, outcome and played.payout(at))
        findings.compare(f"{name}'s stake", seat.staked, seat.wager)
        findings.compare(f"{name}'s score", seat.score, None)


class Solo21(RoundMode[Game21View, Move], Coached[Game21View, RoundReview, Decision]):
    kind = "21"
    rules = RULES
    scorecard = SCORECARD
    topic = TOPIC

    def move(self, tx: BatchWriter, game: Game, wallet: Wallet, move: Move) -> Game21View:
        played = replay(game).play(move)
        add_move(game, 0, move)
        if played.is_over:
            finish_round(tx, game, played)
        return played.view()

    def force_end(self, tx: Writer, game_id: int) -> None:
        if (game := lock_game(tx, game_id)) and not game.is_over:
            add_move(game, 0, FORCED)
            finish_round(tx, game, replay(game))

    def view(self, tx: Reader, game: Game, at: int) -> Game21View:
        return replay(game).view()

    def moves(self, game: Game, at: int) -> list[str]:
        return moves_of(game, at)

    def export(self, tx: Reader, record: Record[Game21View]) -> Json:
        return exported_hands(record.view, 0)

    def audit(self, tx: Reader, findings: Findings, game: Game) -> None:
        audit_round(findings, game)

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


MODE: Solo21 = Solo21()
FEATURE = Feature("21", modes=[MODE], leaderboards=[STREAK])

resume, deal, play = MODE.resume, MODE.deal, MODE.play


async def hint(
    app: App, caller: Caller, game_id: int, ply: int
) -> tuple[Round[Game21View], Odds | None]:
    return await take_hint(app, caller, MODE, _advise, game_id, ply)


async def _advise(app: App, shown: Round[Game21View]) -> Odds:
    return await app.worker.quick(odds, shown.view.face_up, shown.view.players[0].hand)


@read
def costliest_habit(tx: Reader, user_id: int) -> Habit | None:
    """The one behind the most that their recent mistakes have cost."""
    costs: Counter[Habit] = Counter()
    for mistake in mistakes_of(tx, user_id, TOPIC.name):
        if mistake.game_id:  # Drills are private.
            position = Position.unchecked(mistake.position)
            costs[habit(position.face_up, position.hand, Move(mistake.move))] += mistake.cost
    return max(costs, key=costs.__getitem__, default=None)
