"""What a player does in a round of blackjack."""

from core.blackjack import Blackjack, BlackjackView, Move
from core.blackjack.reasons import Advice, advise
from core.modes.blackjack.mode import MODE
from core.modes.blackjack.replay import add_move, replay
from core.modes.rounds import Round, SoloRounds
from core.modes.stakes import stake
from core.runtime.app import App
from core.storage.rows import Game, Wallet
from core.storage.transactions import BatchWriter


class BlackjackRounds(SoloRounds[BlackjackView, Move, Advice]):
    def begin(self, tx: BatchWriter, game: Game) -> BlackjackView:
        return _settled_if_over(tx, game, replay(game))

    def move(self, tx: BatchWriter, game: Game, wallet: Wallet, move: Move) -> BlackjackView:
        played = replay(game).play(move, wallet.bankroll)
        add_move(game, move, wallet.bankroll)
        if extra := played.staked - game.seat.staked:
            stake(tx, wallet, game.seat, extra)
        return _settled_if_over(tx, game, played)

    async def advise(self, app: App, shown: Round[BlackjackView]) -> Advice:
        return await app.worker.quick(advise, shown.view, shown.funds.bankroll)


def _settled_if_over(tx: BatchWriter, game: Game, played: Blackjack) -> BlackjackView:
    if played.is_over:
        MODE.finish(tx, game, played)
    return played.view()


ROUNDS = BlackjackRounds(MODE)
resume, deal, play, hint = ROUNDS.resume, ROUNDS.deal, ROUNDS.play, ROUNDS.hint
