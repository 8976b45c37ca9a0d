"""The Game of 21 alone against the dealer, and what it shares with tables.

A stored move is `<seat index>:<move>`.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

import sqlalchemy as sa

from core.cards import Deck, Hand
from core.coaching.drills import mistakes_of
from core.play.features import Feature
from core.play.games import end_game, is_known_whether_hinted, lock_game
from core.play.modes import Choice, Coached, Record, Topic
from core.play.rounds import FORCED, Round, RoundMode, round_tracks, take_hint
from core.play.stakes import settle
from core.rankings.leaderboards import Leaderboard
from core.runtime.app import App, Caller, read
from core.runtime.findings import Findings
from core.storage.rows import Game, Json, State, Wallet
from core.storage.schema import scorecards
from core.storage.transactions import BatchWriter, Reader, Writer
from core.translation import N_, _
from core.twentyone import Game21, Game21View, Move, Odds, Outcome, drills, odds
from core.twentyone.reasons import Habit, habit
from core.twentyone.review import Decision, RoundReview, decision, review
from core.twentyone.text import dealer_text

# To change the rules, add an engine under a new name. Old rounds go on replaying under theirs.
RULES = "twentyone-1"
_ENGINES = {RULES: Game21}


SCORECARD = "21"
TOPIC = Topic(N_("21"), drills.moves, drills.new_position, drills.judge, drills.cost)

_card = scorecards.c
STREAK = Leaderboard(
    "streak",
    sa.select(_card.user_id, _card.economy, _card.best_streak.label("value")).where(
        _card.name == SCORECARD, _card.best_streak > 0
    ),
)


def stored_moves(game: Game) -> list[tuple[int, str]]:
    """Each move of a round, with the index of its seat."""
    return [(int(move[0]), move[2:]) for move in game.moves.split()]


def moves_of(game: Game, at: int) -> list[str]:
    return [move for seat, move in stored_moves(game) if seat == at]


def add_move(game: Game, seat: int, move: str) -> None:
    game.add_move(f"{seat}:{move}")


def chosen_moves(game: Game) -> list[Move]:
    """The player's own decisions in a solo round."""
    return [Move(move) for _, move in stored_moves(game) if move != FORCED]


def replay(game: Game) -> Game21:
    played = _ENGINES[game.rules].deal(Deck.parse(game.deck), *(seat.wager for seat in game.seats))
    for seat, move in stored_moves(game):
        played = played.play(Move.HOLD if move == FORCED else Move(move), seat)
    return played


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
            if move is Move.HOLD or hand.tally >= drills.COUNTED_TALLIES.start:
                is_counted = hand.tally in drills.COUNTED_TALLIES and is_known_whether_hinted(
                    seat, ply
                )
                code = drills.Position(view.face_up, hand).code
                found.append(Choice(code, move, is_counted, ply in seat.hinted_plies))
        return found


MODE: Solo21 = Solo21()

TRACKS = round_tracks(
    MODE,
    N_("a win in 21"),
    lambda count: _("{count} rounds of 21 in a row with no mistake or hint", count=count),
)
FEATURE = Feature("21", modes=[MODE], leaderboards=[STREAK], tracks=TRACKS)

resume, deal, play = MODE.resume, MODE.deal, MODE.play


async def hint(
    app: App, caller: Caller, game_id: int, ply: int
) -> tuple[Round[Game21View], Odds | None]:
    return await take_hint(app, caller, MODE, _advise, game_id, ply)


@read
def costliest_habit(tx: Reader, user_id: int) -> Habit | None:
    """The habit that has cost the most in the player's recent mistakes."""
    costs: Counter[Habit] = Counter()
    for mistake in mistakes_of(tx, user_id, TOPIC.name):
        if mistake.game_id:  # Drills are private.
            position = drills.Position.unchecked(mistake.position)
            costs[habit(position.face_up, position.hand, Move(mistake.move))] += mistake.cost
    return max(costs, key=costs.__getitem__, default=None)


async def _advise(app: App, shown: Round[Game21View]) -> Odds:
    return await app.worker.quick(odds, shown.view.face_up, shown.view.players[0].hand)
