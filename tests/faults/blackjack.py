"""Casino blackjack in the simulation: its rules once more, its model, and how people press."""

from collections import defaultdict
from dataclasses import dataclass, field

from core.modes import blackjack
from core.money import dollars
from tests.faults.crowd import DOUBLE, Screens
from tests.faults.model import require
from tests.faults.rules import POINTS, deck_of, tally


@dataclass
class Hand:
    wager: int
    cards: list
    has_stood: bool = False


@dataclass
class Round:
    id: int
    wager: int
    phrase: str
    started_at: float
    secret: bytes | None = None
    ply: int = 0
    hands: list = field(default_factory=list)
    is_over: bool = False

    def lay_out(self, deck):
        self.hands, self.dealer, self.deck = [Hand(self.wager, deck[0:4:2])], deck[1:4:2], deck[4:]
        self.has_blackjack = tally(self.hands[0].cards) == 21
        return self.has_blackjack or tally(self.dealer) == 21

    def in_play(self):
        """The hand to be played, if any. The cards wait until the secret has been looked up."""
        if not self.hands:
            assert not self.lay_out(deck_of(self.secret, self.phrase)), "a blackjack was missed"
        return next((h for h in self.hands if not h.has_stood and tally(h.cards) < 21), None)

    def move(self, move, bankroll):
        """Returns the extra stake."""
        hand, extra = self.in_play(), self.wager if move in ("double", "split") else 0
        require(not extra or (len(hand.cards) == 2 and extra <= bankroll))
        if move == "split":
            require(len(self.hands) == 1 and len({POINTS[card] for card in hand.cards}) == 1)
            self.hands = [Hand(extra, [c, self.deck.pop(0)], c[0] == "A") for c in hand.cards]
        else:
            hand.cards += [] if move == "stand" else [self.deck.pop(0)]
            hand.wager += extra
            hand.has_stood = move != "hit"
        self.ply += 1
        return extra

    def payout(self):
        while self.ply and tally(self.dealer) < 17 and any(tally(h.cards) < 22 for h in self.hands):
            self.dealer.append(self.deck.pop(0))
        paid, dealer = 0, tally(self.dealer)
        for hand in self.hands:
            own = tally(hand.cards)
            if own == dealer <= 21:
                paid += hand.wager
            elif own <= 21 and (own > dealer or dealer > 21):
                paid += hand.wager * 5 // 2 if self.has_blackjack else hand.wager * 2
        return paid


def _names(cards):
    return [str(card) for card in cards]


def _summary(shown):
    view = shown.view
    hands = [_names(hand.cards) for hand in view.hands] if shown.ply or view.is_over else None
    return shown.game_id, shown.ply, shown.funds.bankroll, hands, _names(view.dealer or ())


class BlackjackModel:
    def __init__(self, model):
        self.model = model
        self.rounds = defaultdict(dict)  # by player, then by game id, oldest first

    def deal_blackjack(self, user_id, cents, after, dealt):
        """`dealt` holds what the house showed, for the round's id and a blackjack's cards."""
        model = self.model
        require(user_id in model.players or not after)
        player = model.account(user_id)
        latest = self._latest(player)
        if latest and not latest.is_over:
            return self._shown(player, latest)
        is_instant = latest and not latest.ply and model.clock() - latest.started_at <= 5
        if is_instant and after not in (None, latest.id):
            return self._shown(player, latest)
        model.take_wager(player, cents)
        (shown,) = dealt
        game = Round(shown.game_id, cents, player.phrase, model.clock())
        self.rounds[player][game.id] = game
        model.unread.append(game)
        if shown.view.is_over:  # The audit holds these cards to the secret.
            own, dealer = _names(shown.view.hands[0].cards), _names(shown.view.dealer)
            assert game.lay_out([own[0], dealer[0], own[1], dealer[1]])
            model.seen["blackjack on the deal"] += 1
            self._settle(player, game)
        return self._shown(player, game)

    def play_blackjack(self, user_id, game_id, ply, move):
        player = self.model.players.get(user_id)
        require(game_id in self.rounds[player])
        game, latest = self.rounds[player][game_id], self._latest(player)
        if game.is_over or game.ply != ply:
            return self._shown(player, game if latest.is_over else latest)
        if extra := game.move(move, player.bankroll):
            player.bankroll -= extra
            player.in_play += extra
            self.model.seen[move] += 1
        if not game.in_play():
            self._settle(player, game)
        return self._shown(player, game)

    def end_season(self):
        for player in self.model.players.values():
            if (game := self._latest(player)) and not game.is_over:
                while game.in_play():
                    game.move("stand", 0)
                self._settle(player, game)

    def _latest(self, player):
        return next(reversed(self.rounds[player].values()), None)

    def _settle(self, player, game):
        game.is_over = True
        player.bankroll += game.payout()
        player.in_play -= sum(hand.wager for hand in game.hands)
        player.counts["games"] += 1

    def _shown(self, player, game):
        hands = [hand.cards for hand in game.hands] if game.ply or game.is_over else None
        return game.id, game.ply, player.bankroll, hands, game.dealer if game.is_over else []


class BlackjackPlayer:
    def __init__(self, person, model):
        self.person, self.model, self.screens = person, model, Screens()

    def act(self):
        """One press, or two at once, beside whatever else the person is pressing."""
        return [self._press() for _ in range(1 + (self.person.random.random() < DOUBLE))]

    def _press(self):
        random = self.person.random
        shown = self.screens.pick(random)
        if shown and not shown.view.is_over and random.random() < 0.95:
            moves = ["hit", "stand", "double", "split"]  # whether or not they are allowed
            move = "split" if "split" in shown.view.moves() else random.choice(moves)
            return self.screens.show(self._play(shown.game_id, shown.ply, move))
        after = shown.game_id if shown and shown.view.is_over else None
        return self.screens.show(self._deal(random.choice([1, 33, 101, 500, 1_500]), after))

    def _deal(self, cents, after):
        presses, who, dealt = self.person.presses, self.person.who, []

        def summarise(shown):
            dealt.append(shown)
            return _summary(shown)

        real = blackjack.deal(presses.app, who, dollars(cents), after)
        expect = self.model.deal_blackjack
        return presses._both(real, summarise, expect, who.id, cents, after, dealt)

    def _play(self, *press):
        presses, who = self.person.presses, self.person.who
        real = blackjack.play(presses.app, who, *press)
        return presses._both(real, _summary, self.model.play_blackjack, who.id, *press)
