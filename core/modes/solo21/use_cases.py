"""What a player does in a solo round."""

from dataclasses import dataclass

from core.coaching.hints import mark_hinted
from core.economy.bank import Funds, funds_of, wallet_here
from core.economy.economies import economy_in
from core.economy.wallets import open_scorecard, open_wallet, scorecards_of
from core.modes.lifecycle import Note, own_game, start_solo_game
from core.modes.solo21.leaderboards import SCORECARD
from core.modes.solo21.mode import MODE, Solo21
from core.modes.solo21.replay import add_move, replay
from core.modes.stakes import stake, wallet_of
from core.money import parse_wager
from core.players.accounts import visit
from core.runtime.app import App, Caller
from core.runtime.use_cases import batched_write, read
from core.servers.gate import admit
from core.storage.rows import Game, Wallet
from core.storage.transactions import BatchWriter, Reader
from core.twentyone import Game21View, Move, Odds, odds


@dataclass(frozen=True, slots=True)
class Round:
    game_id: int
    ply: int
    view: Game21View
    funds: Funds
    note: Note | None = None


@read
def resume(tx: Reader, caller: Caller) -> Round | Funds:
    """The open round, or else what there is to wager."""
    wallet = wallet_here(tx, caller)
    if game := tx.open_game(caller.id, MODE.open_as(wallet.economy)):
        return _shown(tx, game, Note.RESUMED)
    admit(tx, caller)
    return funds_of(tx, wallet)


@read
def look(tx: Reader, caller: Caller, game_id: int, ply: int) -> Round:
    """The round if it is open at `ply`, or else the latest one with a note."""
    game = own_game(tx, caller.id, game_id, Solo21)
    return _shown(tx, game) if game.awaits(ply) else _latest(tx, wallet_of(tx, game.seat))


@batched_write
def deal(tx: BatchWriter, caller: Caller, wager: str, after: int | None = None) -> Round:
    """Deal, unless a round is open. A button gives `after`: the latest round that it knew of."""
    account, economy = visit(tx, caller), economy_in(tx, caller.guild_id)
    if game := tx.open_game(caller.id, MODE.open_as(economy.id)):
        return _shown(tx, game, Note.WAGER_IGNORED)
    wallet = open_wallet(tx, caller.id, economy)
    scorecard = open_scorecard(tx, wallet, SCORECARD)
    if after is not None and after != scorecard.last_round:
        return _latest(tx, wallet)

    admit(tx, caller)
    cents = parse_wager(wager, wallet.bankroll, economy.table_limit)
    game = start_solo_game(tx, MODE, account, MODE.open_as(economy.id), scorecard.last_round)
    scorecard.last_round = game.id
    stake(tx, wallet, game.seat, cents)
    return _shown(tx, game)


@batched_write
def play(tx: BatchWriter, caller: Caller, game_id: int, ply: int, move: Move) -> Round:
    """Make move number `ply`, if that is still the move to be made."""
    game = own_game(tx, caller.id, game_id, Solo21)
    wallet = wallet_of(tx, game.seat)
    if not game.awaits(ply):
        return _latest(tx, wallet)

    visit(tx, caller)
    played = replay(game).play(move)
    add_move(game, 0, move)
    tx.save(game)
    if played.is_over:
        MODE.finish(tx, game, played)
    return Round(game.id, game.ply, played.view(), funds_of(tx, wallet))


async def hint(app: App, caller: Caller, game_id: int, ply: int) -> tuple[Round, Odds | None]:
    """The round and its odds; no odds if the round has moved on from `ply`."""
    shown = await look(app, caller, game_id, ply)
    if shown.note:
        return shown, None
    with app.worker.backlog.admit(caller.id):
        found = await app.worker.quick(odds, shown.view.face_up, shown.view.players[0].hand)
    if await mark_hinted(app, caller, game_id, ply):
        return shown, found
    return await look(app, caller, game_id, ply), None


def _shown(tx: Reader, game: Game, note: Note | None = None) -> Round:
    funds = funds_of(tx, wallet_of(tx, game.seat))
    return Round(game.id, game.ply, replay(game).view(), funds, note)


def _latest(tx: Reader, wallet: Wallet) -> Round:
    last_round = scorecards_of(tx, wallet)[SCORECARD].last_round
    return _shown(tx, own_game(tx, wallet.user_id, last_round, Solo21), Note.OUT_OF_DATE)
