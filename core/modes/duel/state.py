"""A duel as anyone may see it. This is the one place that decides what is still hidden."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from core.cards import Card
from core.modes.duel.loaded import LoadedDuel
from core.modes.duel.schema import OPEN_STAGES, Result, Side, Stage
from core.modes.solitaire.mode import replay
from core.play.modes import Proof
from core.shuffle import fingerprint
from core.storage.rows import GLOBAL, UNLISTED, Game, State
from core.storage.schema import members
from core.storage.transactions import Reader


@dataclass(frozen=True, slots=True)
class Duelist:
    user_id: int | None  # These three are None once the player is deleted.
    name: str | None
    game_id: int | None
    is_done: bool  # finished or gave up, without revealing which
    board: Mapping[int, Card] | None  # This and the rest are None until the duel is over.
    score: int | None
    result: Result | None
    ratings: tuple[int, int] | None  # before and after
    has_seen_result: bool = False


@dataclass(frozen=True, slots=True)
class DuelState:
    id: int
    stage: Stage
    guild_id: int | None
    channel_id: int
    message_id: int | None
    due_at: int
    is_rated: bool
    invited_id: int | None
    invited_name: str | None
    players: list[Duelist]  # the challenger first
    proof: Proof
    lacks_bot: bool = False  # It was started where only a user has installed the bot.
    is_unplayed: bool = False  # It ended before one of them had placed a card.
    notice_for: int | None = None  # the player who has yet to be told of its latest step
    is_new: bool = False  # The challenge has only just been made.

    @property
    def is_open(self) -> bool:
        return self.stage in OPEN_STAGES

    @property
    def version(self) -> int:
        """Grows with every change that can be seen."""
        steps = sum(each.is_done + (each.user_id is None) for each in self.players)
        return 10 * list(Stage).index(self.stage) + steps

    def sides_of(self, game_id: int) -> tuple[Duelist, Duelist]:
        """The player whose game this is, and their opponent."""
        first, second = self.players
        return (first, second) if first.game_id == game_id else (second, first)

    def player(self, user_id: int) -> Duelist | None:
        return next((each for each in self.players if each.user_id == user_id), None)

    def opponent_of(self, user_id: int) -> Duelist | None:
        """None for the challenger, until someone accepts."""
        return next((each for each in self.players if each.user_id != user_id), None)


def state_of(tx: Reader, loaded: LoadedDuel) -> DuelState:
    """In a write, flush first: the names come from a query."""
    duel, names = loaded.duel, _names(tx, loaded)
    phrase = next((game.phrase for game in loaded.games.values()), "")
    secret = None if loaded.is_open else duel.secret.hex()
    return DuelState(
        id=duel.id,
        stage=duel.stage,
        guild_id=duel.guild_id,
        channel_id=duel.channel_id,
        message_id=duel.message_id,
        due_at=loaded.deadline(tx),
        is_rated=duel.is_rated,
        invited_id=duel.invited_id,
        invited_name=duel.invited_name,
        players=[_duelist(loaded, side, names.get(side.user_id)) for side in loaded.sides],
        proof=Proof(fingerprint(duel.secret), phrase, secret, None),
        lacks_bot=duel.has_bot is False,
        is_unplayed=duel.both_placed is False,
        notice_for=loaded.notice_for(tx),
    )


def _duelist(loaded: LoadedDuel, side: Side, name: str | None) -> Duelist:
    game = loaded.games.get(side.position)
    before, after = side.rating, side.new_rating
    return Duelist(
        user_id=side.user_id,
        name=name,
        game_id=side.game_id,
        is_done=game.is_over if game else not side.user_id,
        board=_board(loaded, game) if game else None,
        score=side.score,
        result=Result(side.result) if side.result else None,
        ratings=None if before is None or after is None else (round(before), round(after)),
        has_seen_result=not (loaded.is_open or side.unseen_since),
    )


def _board(loaded: LoadedDuel, game: Game) -> Mapping[int, Card] | None:
    """A duel that was called off with a finished board shows none: that one may be damaged."""
    is_called_off = loaded.duel.stage is Stage.VOID and game.state is not State.CLOSED
    return None if loaded.is_open or is_called_off else replay(game).board


def _names(tx: Reader, loaded: LoadedDuel) -> dict[int | None, str]:
    """Each player's name in the duel's server, or else their global one."""
    scopes = UNLISTED, GLOBAL, loaded.duel.guild_id or GLOBAL
    known = members.c.user_id.in_(loaded.players), members.c.scope.in_(scopes)
    query = sa.select(members.c.user_id, members.c.name).where(*known).order_by(members.c.scope)
    return {row.user_id: row.name for row in tx.query(query)}
