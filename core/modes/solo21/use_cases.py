"""What a player does in a solo round."""

from core.modes.rounds import Round, SoloRounds
from core.modes.solo21.mode import MODE
from core.modes.solo21.replay import add_move, replay
from core.runtime.app import App
from core.storage.rows import Game, Wallet
from core.storage.transactions import BatchWriter
from core.twentyone import Game21View, Move, Odds, odds


class Rounds21(SoloRounds[Game21View, Move, Odds]):
    def move(self, tx: BatchWriter, game: Game, wallet: Wallet, move: Move) -> Game21View:
        played = replay(game).play(move)
        add_move(game, 0, move)
        if played.is_over:
            MODE.finish(tx, game, played)
        return played.view()

    async def advise(self, app: App, shown: Round[Game21View]) -> Odds:
        return await app.worker.quick(odds, shown.view.face_up, shown.view.players[0].hand)


ROUNDS = Rounds21(MODE)
resume, deal, play, hint = ROUNDS.resume, ROUNDS.deal, ROUNDS.play, ROUNDS.hint
